from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import event, select

from app.models import Assignment
from app.services.people import classes
from app.services.schedule import times
from app.services.scoring import scores
from app.site import db, site

RIGHT = "3.33"
DUE = "2030-03-04T18:00"


def due_at(term):
    with term.app.app_context():
        return db.scalar(select(Assignment.due_at))


def test_tasks_are_hidden_until_their_assignment_opens(term, clock):
    zoe, homework = term.learner(), term.assign("number", opens_at="2030-03-02T08:00")
    clock.set("2030-03-02 07:59:59")
    assert "number" not in term.shown(zoe)
    assert term.answer(zoe, "number", RIGHT).status_code == 404
    for page in homework, "/lessons/means", "/":
        assert "A mean by hand" not in zoe.get(page).text
    clock.advance(seconds=1)
    assert "A mean by hand" in zoe.get(homework).text
    assert term.answer(zoe, "number", RIGHT).json["passed"]


def test_an_extension_lifts_a_penalty_already_shown(term, clock):
    homework = term.assign("number", due_at=DUE, penalty="25 %")
    punctual, late, other = (term.learner(name) for name in "ABC")
    clock.set("2030-03-04 17:59:59")
    term.answer(punctual, "number", RIGHT)
    clock.advance(seconds=1)
    assert late.get("/api/tasks/means/number").json["worth"] == 0.75
    for learner in late, other:
        term.answer(learner, "number", RIGHT)
    assert [term.shown(each)["number"] for each in (punctual, late)] == [1, 0.75]
    why = "Late: 100% less a penalty of 25% makes 75%."
    assert why in late.get(homework).text
    assert why in term.instructor.get(f"/teach/scores/{late.id}/means/number").text

    term.extend(homework, late, due_at="2030-03-05T18:00")
    assert [term.score(each, "number") for each in (late, other)] == [1, 0.75]
    assert why not in late.get(homework).text
    term.extend(homework, late, due_at="2030-03-05T18:00", withdraw="")
    assert term.score(late, "number") == 0.75


def test_lateness_goes_by_arrival_not_by_grading(term, clock, monkeypatch):
    zoe, homework = term.learner(), term.assign("number", due_at=DUE, penalty="100")
    queue = term.app.extensions["kreide"].queue
    with monkeypatch.context() as stalled:
        stalled.setattr(queue, "wait_for", lambda *_: None)
        attempt = term.answer(zoe, "number", RIGHT).json
    assert attempt["state"] == "queued"
    assert "…</a>" in term.instructor.get(f"/teach{homework}").text
    clock.set("2030-03-09 12:00")
    term.wait_for(attempt["id"])
    assert term.score(zoe, "number") == 1


def test_a_late_try_never_lowers_a_score_and_halving_still_applies(term, clock):
    zoe, ben = term.learner(), term.learner("Ben")
    term.assign("choice", "code", due_at=DUE, penalty="80")
    term.answer(zoe, "code", "def mean(n):\n    return sum(map(abs, n)) / len(n)")
    in_time = term.score(zoe, "code")
    term.answer(ben, "choice", "The median")
    clock.set("2030-03-05 12:00")
    term.answer(zoe, "code", "def mean(n):\n    return sum(n) / len(n)")
    term.answer(ben, "choice", "The mean")
    assert term.score(zoe, "code") == in_time > 0.2
    assert term.score(ben, "choice") == 0.1


@pytest.mark.parametrize(
    ("due", "arrival", "score"),
    [
        ("2030-03-30T18:00", "2030-03-31 17:59", 0.7),
        ("2030-03-30T18:00", "2030-03-31 18:01", 0.4),  # only 23 hours later
        ("2030-10-26T18:00", "2030-10-27 17:59", 0.7),  # almost 25 hours later
        ("2030-03-04T18:00", "2030-03-20 12:00", 0),
    ],
)
def test_late_days_go_by_the_wall_clock(term, clock, due, arrival, score):
    zoe, _ = term.learner(), term.assign("number", due_at=due, penalty="30", penalty_daily="")
    clock.set(arrival)
    term.answer(zoe, "number", RIGHT)
    assert term.score(zoe, "number") == score


def test_a_repeated_hour_is_asked_about_and_the_answer_is_remembered(term):
    asked = term.try_to_assign("number", due_at="2030-10-27T02:30")
    assert asked.status_code == 400
    assert "comes twice" in asked.text and "(CEST)" in asked.text and "(CET)" in asked.text
    second = "2030-10-27T01:30:00+00:00"
    homework = term.assign("number", due_at="2030-10-27T02:30", due_at_which=second)
    assert due_at(term).isoformat() == second
    assert f'value="{second}" checked' in term.instructor.get(f"/teach{homework}/settings").text
    assert "Sun 27 Oct 2030, 02:30 CET" in term.learner().get("/").text


@pytest.mark.parametrize(("due", "shown"), [("03-29", "18:00 MEZ"), ("04-05", "18:00 MESZ")])
def test_a_german_page_names_the_time_zone_in_german(term, due, shown):
    term.assign("number", due_at=f"2030-{due}T18:00")
    assert shown in term.learner().get("/", headers={"Accept-Language": "de"}).text


@pytest.mark.parametrize("name", ["Europe/Berlin", "America/New_York", "Australia/Lord_Howe"])
def test_every_half_hour_of_a_year_is_read_back_as_itself(name):
    zone, start = ZoneInfo(name), datetime(2030, 1, 1, tzinfo=UTC)
    for step in range(2 * 24 * 365):
        moment = start + timedelta(minutes=30 * step)
        typed = times.on_the_wall(moment, zone).isoformat()
        assert times.read(typed, zone, moment.isoformat()) == moment


def test_bad_settings_are_refused_with_their_cause_and_stay_in_the_form(term):
    term.assign("code", title="Earlier")
    for form, cause in [
        ({"due_at": "2030-03-31T02:30"}, "There is no 2030-03-31 02:30, as the clocks go forward"),
        ({"due_at": "2030-03-31"}, "a date and a time"),
        ({"due_at": "9999-12-31T23:59"}, "a date and a time"),
        ({"opens_at": DUE, "due_at": DUE}, "must open before"),
        ({"zone": "../../etc/passwd"}, "time zone"),
        ({"penalty": "120"}, "from 0 to 100"),
        ({"penalty": "nan"}, "from 0 to 100"),
        ({"kind": "test", "minutes": "0"}, "whole number"),
        ({"task": "means/gone"}, "at least one task"),
        ({"task": "means/code"}, "already part of “Earlier”"),
    ]:
        reply = term.try_to_assign("number", title="<b>Mine", **form)
        assert (reply.status_code, cause in reply.text) == (400, True), form
        assert 'value="&lt;b&gt;Mine"' in reply.text


def test_an_extension_never_shortens_and_deleting_lifts_all_penalties(term, clock):
    zoe, homework = term.learner(), term.assign("number", due_at=DUE, penalty="50")
    assert term.extend(homework, zoe, due_at="2030-03-03T18:00").status_code == 400
    term.extend(homework, zoe, due_at="2030-03-05T18:00")
    clock.set("2030-03-06 12:00")
    term.answer(zoe, "number", RIGHT)
    settings = {"url": f"/teach{homework}/settings", "penalty": "50"}
    term.assign("number", due_at="2030-03-07T18:00", **settings)
    assert term.score(zoe, "number") == 1
    term.assign("number", due_at=DUE, **settings)
    assert term.score(zoe, "number") == 0.5
    term.instructor.post(f"/teach{homework}/delete")
    assert term.score(zoe, "number") == 1


def test_a_released_solution_makes_the_score_final_once_an_extension_has_ended(term, clock):
    zoe, ben, homework = term.learner(), term.learner("Ben"), term.assign("number", due_at=DUE)
    term.extend(homework, ben, due_at="2030-03-06T18:00")
    clock.set("2030-03-05 08:00")
    switch, solution = "/teach/classes/1/solutions", "/tasks/means/number/solution"
    term.instructor.post(switch, data={"task": "means/number", "release": ""})
    assert [each.get(solution).status_code for each in (zoe, ben)] == [200, 403]
    assert zoe.get("/api/tasks/means/number").json["worth"] == 0
    assert all(term.answer(each, "number", RIGHT).json["passed"] for each in (zoe, ben))
    clock.advance(hours=1)
    term.instructor.post(switch, data={"task": ["means/number", "means/code"], "release": ""})
    assert [term.score(each, "number") for each in (zoe, ben)] == [0, 1]
    assert "after the solution was released" in zoe.get(homework).text


def test_another_class_neither_sees_an_assignment_nor_is_bound_by_it(term, clock):
    with term.app.app_context():
        other = classes.create("Other").id
    theirs = term.assign("number", url=f"/teach/classes/{other}/assignments/new", opens_at=DUE)
    zoe = term.learner()
    assert zoe.get(theirs).status_code == term.extend(theirs, zoe).status_code == 404
    assert term.answer(zoe, "number", RIGHT).json["passed"]


def test_a_larger_class_takes_no_more_queries(term, clock):
    homework = term.assign("number", due_at="2030-02-01T18:00", penalty="10")
    test = term.set_test("choice")

    def queries_with_one_more():
        learner, asked = term.learner(), []
        term.extend(homework, learner, due_at="2030-02-02T18:00")
        term.answer(learner, "number", RIGHT)
        learner.post(f"{test}/start")
        term.answer(learner, "choice", "The mean")
        form = {"score": "50", "comment": ""}
        term.instructor.post(f"/teach/scores/{learner.id}/means/code", data=form)
        with term.app.app_context():
            classroom = classes.first_class()
            event.listen(site.engine, "before_cursor_execute", lambda *_: asked.append(1))
            assert len(scores.of_class(classroom)[learner.id]) == 3
        return len(asked)

    assert [queries_with_one_more() for _ in range(3)] == [10, 10, 10]
