import csv
import io
import re
import shutil

import pytest

from app.errors import RefusalError
from app.services.people import classes
from app.services.scoring import gradebook
from exercises.loader import BUNDLED

DUE = "2030-03-04T18:00"
QUEUE = "/teach/classes/1/marking/means/essay"


@pytest.fixture
def course(course):
    shutil.copytree(BUNDLED.parent / "examples/essay", course / "means/essay")
    with (course / "means/lesson.md").open("a", encoding="utf-8") as lesson:
        lesson.write("\n::task essay\n")
    return course


def exported(term, **form):
    reply = term.instructor.post("/teach/classes/1/export", data={"format": "excel", **form})
    return list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig")), delimiter=";"))


def mark(term, position, percent):
    forms = re.findall(r'hx-post="(.*?/mark)"', term.instructor.get(QUEUE).text)
    term.instructor.post(forms[position], data={"percent": percent})


def test_a_late_version_does_not_bury_the_essay_that_was_on_time(term, clock):
    zoe = term.learner()
    term.assign("essay", due_at=DUE, penalty="100")
    for text in "First draft", "On time":
        term.answer(zoe, "essay", text)
    clock.set("2030-03-04 18:05")
    term.answer(zoe, "essay", "Typo mended")
    page = term.instructor.get(QUEUE).text
    order = ["Typo mended", "loses 100% of its mark", "On time", "Earlier versions", "First draft"]
    assert sorted(order, key=page.index) == order
    mark(term, 0, "90")
    assert "No essay is awaiting" not in term.instructor.get("/teach/classes/1/marking").text
    assert 'title="Awaiting marking"' in term.instructor.get("/teach/classes/1").text
    assert exported(term, assignment=1)[0]["total"] == "pending"
    mark(term, 1, "80")
    assert exported(term, assignment=1)[0]["total"] == "0,8"


def test_an_answer_that_was_replaced_in_a_test_gives_no_grade(term):
    zoe, test = term.learner(), term.set_test("essay")
    zoe.post(f"{test}/start")
    term.answer(zoe, "essay", "First")
    mark(term, 0, "100")
    term.answer(zoe, "essay", "Second")
    assert exported(term, assignment=1)[0]["total"] == "pending"
    mark(term, 0, "50")
    assert exported(term, assignment=1)[0]["total"] == "0,5"


def test_an_assignment_is_graded_on_its_own_tasks(term):
    zoe, homework = term.learner(), term.assign("number")
    term.assign("choice")
    term.answer(zoe, "number", "3.33")
    link = re.search(r'href="([^"]*/export\?.*?)"', term.instructor.get(f"/teach{homework}").text)
    form = term.instructor.get(link[1]).text
    ticked = re.findall(r'name="(assignment|lesson)" value="(.*?)"( checked)?>', form)
    assert [(name, value) for name, value, tick in ticked if tick] == [("assignment", "1")]
    [row] = exported(term, assignment=1, scale="1-6")
    assert row == {"name": "Zoë Weiß", "means/number": "1", "total": "1", "grade": "1"}
    [row] = exported(term, assignment=[1, 2], by_lesson="")
    assert row == {"name": "Zoë Weiß", "Week 1": "1", "Week 1 (2)": "", "total": "0,5"}
    assert exported(term, assignment=1, lesson="means")[0]["total"] == "0,25"


def test_an_unknown_title_is_refused_with_the_known_ones(term):
    term.assign("number")
    with term.app.app_context():
        assert len(gradebook.assignments_titled(classes.first_class(), ["Week 1"])) == 1
        with pytest.raises(RefusalError, match="The class has: Week 1"):
            gradebook.assignments_titled(classes.first_class(), ["Week 2"])


def test_before_a_release_the_absent_are_named(term):
    zoe, ben, test = term.learner(), term.learner("Ben"), term.set_test("number", due_at=DUE)
    zoe.post(f"{test}/start")
    assert "Not sat yet: Ben." in term.instructor.get(f"/teach{test}").text
    term.extend(test, ben, due_at="2030-03-09T10:00")
    assert "Not sat yet" not in term.instructor.get(f"/teach{test}").text


def test_a_later_date_keeps_a_test_unseen_though_it_had_no_closing_time(term):
    ben, test = term.learner("Ben"), term.set_test("number")
    assert term.extend(test, ben, due_at="2030-03-09T10:00").status_code == 303
    term.release(test)
    assert "number" not in term.shown(ben)
    ben.post(f"{test}/start")
    assert term.answer(ben, "number", "3.33").json["state"] == "held"
    assert term.score(ben, "number") == 1


def test_exported_answers_name_the_option_and_give_an_unmarked_essay_no_zero(term):
    zoe = term.learner()
    option = term.school.course.tasks["means/choice"].question.options[0]
    term.answer(zoe, "choice", option.id)
    term.answer(zoe, "essay", "Outliers")
    form = {"format": "answers", "lesson": "means"}
    text = term.instructor.post("/teach/classes/1/export", data=form).text
    choice, essay = csv.DictReader(io.StringIO(text))
    assert choice["answer"] in option.text.values()
    assert choice["score"] == str(int(option.right))
    assert (essay["answer"], essay["score"]) == ("Outliers", "")


def test_an_essay_written_after_the_solution_does_not_replace_the_one_before(term):
    zoe = term.learner()
    term.answer(zoe, "essay", "Mine")
    term.instructor.post("/teach/classes/1/solutions", data={"task": "means/essay", "release": ""})
    term.answer(zoe, "essay", "Copied")
    assert "Earlier versions" not in term.instructor.get(QUEUE).text
    mark(term, 1, "60")
    assert term.score(zoe, "essay") == 0.6


def test_only_an_essay_can_be_marked(term):
    term.answer(term.learner(), "number", "1")
    reply = term.instructor.post("/teach/attempts/1/mark", data={"percent": "100"})
    assert reply.status_code == 404


def test_an_assignment_is_found_by_its_title_in_any_letter_case(term):
    term.assign("number")
    with term.app.test_request_context():
        [found] = gradebook.assignments_titled(classes.first_class(), ["week 1"])
        assert found.title == "Week 1"
        with pytest.raises(RefusalError, match="Week 2"):
            gradebook.assignments_titled(classes.first_class(), ["Week 2"])
