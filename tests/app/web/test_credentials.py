"""What lets somebody in, and for how long."""

from datetime import timedelta

from app.services.people import accounts
from tests.app.api.test_api import signed_in


def test_a_route_whose_audience_nobody_has_named_admits_nobody(school):
    school.app.add_url_rule("/new", "forgotten.page", lambda: "Hello")
    visitors = school.app.test_client(), school.learner(), school.instructor()
    assert [each.get("/new").status_code for each in visitors] == [302, 403, 403]


def test_a_token_works_as_a_bearer_token_and_until_it_expires(school, monkeypatch):
    api = signed_in(school)
    other_scheme = api.environ_base["HTTP_AUTHORIZATION"].replace("Bearer", "Token")
    assert api.get("/api/tasks").status_code == 200
    assert api.get("/api/tasks", headers={"Authorization": other_scheme}).status_code == 401
    monkeypatch.setattr(accounts, "SIGN_IN_LIFETIME", timedelta(seconds=-1))
    assert api.get("/api/tasks").status_code == 401


def test_an_instructors_link_expires(school, monkeypatch):
    monkeypatch.setattr(accounts, "LINK_LIFETIME", timedelta(seconds=-1))
    assert school.instructor().get("/teach/classes").status_code == 302
