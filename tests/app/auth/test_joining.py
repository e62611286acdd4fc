import re

import pytest

from app.services.people import accounts, classes, codes
from app.site import db
from tests.app.conftest import csrf_token


@pytest.fixture
def class_code(school):
    with school.app.app_context():
        return codes.class_code(classes.first_class())


def visit(school, path, **form):
    """A new browser sends a form. Returns the browser and the page that it ends on."""
    browser = school.app.test_client()
    token = re.search(r'name="csrf_token" value="(.*?)"', browser.get("/join").text)[1]
    return browser, browser.post(path, data=form | {"csrf_token": token}, follow_redirects=True)


def personal_code(page):
    return re.search(r'id="personal-code">(.*?)<', page.text)[1]


def test_a_personal_code_is_shown_until_it_is_noted_and_stored_only_as_a_hash(school, class_code):
    browser, page = visit(school, "/join", class_code=class_code.lower(), name="Zoë")
    code = personal_code(page)
    for again in ("/welcome", "/", "/language/de?next=/welcome"):
        assert personal_code(browser.get(again, follow_redirects=True)) == code
    browser.post("/welcome", headers={"X-CSRFToken": csrf_token(page)})
    assert code not in browser.get("/welcome", follow_redirects=True).text
    stored = school.stored()
    assert "Zoë".encode() in stored
    for secret in (code, class_code):
        assert secret.encode() not in stored
        assert secret.replace("-", "").encode() not in stored
    back, _ = visit(school, "/sign-in", code=f" {code.lower().replace('-', ' ')} ")
    assert back.get("/").status_code == 200


def test_typing_somebody_elses_name_never_opens_their_account(school, class_code):
    _, first = visit(school, "/join", class_code=class_code, name="Zoë Weiß")
    browser, warned = visit(school, "/join", class_code=class_code, name=" zoë  weiß")
    assert "already in the class" in warned.text
    assert browser.get("/").status_code == 302
    _, second = visit(school, "/join", class_code=class_code, name="Zoë Weiß", namesake="")
    with school.app.app_context():
        one, other = (accounts.learner_with_code(personal_code(page)) for page in (first, second))
    assert one.id != other.id


@pytest.mark.parametrize(
    ("ids", "marks"), [((None, None), "12"), (("7", None), "12"), (("7", "9"), "79")]
)
def test_namesakes_are_told_apart_by_id_or_else_by_number(school, ids, marks):
    with school.app.app_context():
        room = classes.first_class()
        (_, code), _ = (classes.new_learner(room, "Max Roth", each) for each in ids)
        classes.new_learner(room, "Ida")
        classes.new_learner(classes.create("Other"), "Ida")
        db.commit()
    instructor = school.instructor()
    for page in ("", "/live", "/learners"):
        shown = re.findall(r">((?:Max|Ida).*?)<", instructor.get(f"/teach/classes/1{page}").text)
        assert shown == ["Ida", *(f"Max Roth ({mark})" for mark in marks)]
    assert f"Max Roth ({marks[0]})" in school.client("/sign-in", code=code).get("/").text
    assert 'name="name" value="Max Roth"' in instructor.get("/teach/learners/1/manage").text


def test_a_code_in_the_other_field_is_recognised(school, class_code):
    _, home = visit(school, "/join", class_code=school.enrol(), name="Zoe")
    assert (home.request.path, "Zoë Weiß" in home.text) == ("/", True)
    assert "That is the class code" in visit(school, "/sign-in", code=class_code)[1].text


def test_wrong_guesses_are_limited_and_lock_nobody_else_out(school, class_code):
    guesser = school.app.test_client()
    statuses = [guesser.post("/api/login", json={"code": str(n)}).status_code for n in range(70)]
    assert (statuses[0], 429 in statuses) == (401, True)
    assert guesser.post("/api/login", json={"code": school.enrol()}).status_code == 200
    assert personal_code(visit(school, "/join", class_code=class_code, name="Jörg")[1])


def test_the_instructors_link_works_once_and_survives_a_preview(school):
    with school.app.app_context():
        token = accounts.issue_link(accounts.first_instructor())
    assert school.app.test_client().get(f"/instructor?token={token}").status_code == 200
    assert visit(school, "/instructor", token=token)[1].request.path.startswith("/teach")
    assert visit(school, "/instructor", token=token)[1].status_code == 401


def test_a_form_from_another_site_is_refused(school, class_code):
    reply = school.app.test_client().post("/join", data={"class_code": class_code, "name": "X"})
    assert reply.status_code == 400


@pytest.mark.parametrize("target", ["//example.org", "/\\example.org", "https://example.org"])
def test_signing_in_never_leads_to_another_site(school, target):
    assert visit(school, "/sign-in", code=school.enrol(), next=target)[1].request.path == "/"


def test_pages_allow_no_script_but_their_own_and_names_stay_text(school, class_code):
    _, page = visit(school, "/join", class_code=class_code, name="<script>alert(1)</script>")
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'")
    assert "unsafe" not in policy
    for text in (page.text, school.instructor().get("/teach", follow_redirects=True).text):
        assert "&lt;script&gt;alert" in text
        assert "<script>alert" not in text


def send(browser, path, **form):
    token = re.search(r'name="csrf_token" value="(.*?)"', browser.get("/join").text)[1]
    return browser.post(path, data=form | {"csrf_token": token}, follow_redirects=True)


def test_an_instructor_who_tries_joining_can_return_to_teaching(school, class_code):
    browser = school.instructor()
    send(browser, "/join", class_code=class_code, name="Trial")
    assert "Back to teaching" in send(browser, "/sign-in", code=school.enrol()).text
    assert browser.get("/teach", follow_redirects=True).status_code == 403
    grid = send(browser, "/instructor/return")
    assert (grid.status_code, grid.request.path[:6]) == (200, "/teach")
    assert "Back to teaching" not in grid.text


def test_signing_out_leaves_no_way_back_to_teaching(school):
    browser = school.instructor()
    send(browser, "/sign-in", code=school.enrol())
    send(browser, "/sign-out")
    send(browser, "/sign-in", code=school.enrol())
    assert send(browser, "/instructor/return").status_code == 401


def test_signing_in_twice_keeps_an_open_page_working(school):
    code = school.enrol()
    browser = school.client("/sign-in", code=code)
    send(browser, "/sign-in", code=code)
    saved = browser.put("/lessons/logistic-regression/bookmark", data={"anchor": "section-1"})
    assert saved.status_code == 204


def test_a_new_personal_code_cannot_be_lost_by_signing_out(school, class_code):
    _, page = visit(school, "/join", class_code=class_code, name="Zoë")
    assert "/sign-out" not in page.text
