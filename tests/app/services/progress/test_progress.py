import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.services.people import classes
from app.services.progress import differences, statistics, timeline
from exercises.kinds import KINDS
from tests.app.services.progress.reading import GRID, RIGHT, ROUNDED_DOWN, items, options, words


def test_the_grid_sorts_and_filters_and_tells_no_try_from_zero(term):
    zoe, oskar, ada, _ = map(term.learner, ("Zoë Weiß", "Öskar", "ada", "Pia"))
    right, wrong = options(term, True)[0].id, options(term, False)[0].id
    for learner, picks in (zoe, [right]), (oskar, [wrong, right]), (ada, [wrong]):
        for pick in picks:
            term.answer(learner, "choice", pick)

    def rows(**wish):
        reply = term.instructor.get(GRID, query_string=wish)
        return items(reply, '<tr><th scope="row"', "</tr>")

    def names(**wish):
        return " ".join(row.split()[0] for row in rows(**wish))

    assert [row.split()[:3] for row in rows()[:3]] == [
        ["ada", "0%", "0%"],
        ["Öskar", "5%", "50%"],
        ["Pia", "–", "–"],
    ]
    assert names(order="down") == "Zoë Pia Öskar ada"
    assert names(sort="total", order="down") == "Zoë Öskar ada Pia"
    assert names(sort="means/choice") == "ada Öskar Zoë Pia"
    assert names(sort="means/choice", order="down") == "Zoë Öskar ada Pia"
    assert names(q=" WEISS zoe") == "Zoë"
    assert names(only="unsolved") == "ada"
    assert names(only="untried") == "Pia"
    assert names(q="nobody") == ""
    assert names(sort="?", only="?", lesson="?", order="?") == "ada Öskar Pia Zoë"


def test_the_grid_can_show_one_lesson(school):
    school.enrol()
    page = school.instructor().get(GRID, query_string={"lesson": "logistic-regression"})
    assert len(items(page, '<th scope="col" class="task"', "</th>")) == 11


def test_a_task_shows_its_solve_rate_its_tries_and_whom_each_option_drew(term):
    (right,), (tempting, other, *_) = options(term, True), options(term, False)
    played = {
        "Ada": [right.id, tempting.id],
        "Ben": ["unreadable", tempting.id, right.id],
        "Cem": [other.id, tempting.id, other.id],
        "Dev": [],
    }
    for name, picks in played.items():
        learner = term.learner(name)
        for pick in picks:
            term.answer(learner, "choice", pick)

    with term.app.app_context():
        found = statistics.of_task(classes.first_class(), term.school.course.tasks["means/choice"])
    assert found.tally.histogram == [1, 1, 0, 0, 0]
    picks = [found.polls[0].picks[option.id] for option in (right, tempting, other)]
    drawn = [[[each.name for each in who.values()] for who in (p.first, p.later)] for p in picks]
    assert drawn == [[["Ada"], ["Ben"]], [["Ben"], ["Cem"]], [["Cem"], []]]
    page = words(term.instructor.get(f"{GRID}/tasks/means/choice").text)
    assert "50% Solved: 2 Not solved yet: 1 No try yet: 1" in page
    assert "1 + 1 Cem Ben ✓" in page
    assert "2 of 4" in words(term.instructor.get(f"{GRID}/tasks").text)


def test_each_item_of_a_matching_task_has_its_own_chart(term):
    task = term.school.course.tasks["means/matching"]
    first, second, *rest = task.question.key(None).split("\n")
    term.answer(term.learner(), "matching", "\n".join([second, second, *rest]))
    with term.app.app_context():
        polls = statistics.of_task(classes.first_class(), task).polls
    chosen = [[name for name, pick in poll.picks.items() if pick.first] for poll in polls]
    assert first != second and chosen[:2] == [[second], [second]]


def test_the_timeline_shows_what_changed_since_the_last_attempt_at_the_same_task(term):
    learner = term.learner()
    term.answer(learner, "code", ROUNDED_DOWN + "# <script>")
    term.answer(learner, "number", "123")
    term.answer(learner, "code", RIGHT + "# <script>")
    term.answer(learner, "code", RIGHT + "# <script>")
    reply = term.instructor.get("/teach/learners/1")
    again, repaired, number, _first = items(reply, "<article", "</article>")
    assert again.startswith("Attempt 3 100%") and "The same answer as before" in again
    assert repaired.startswith("Attempt 2") and number.startswith("Attempt 1 0%")
    assert re.findall(r"<(del|ins) ", reply.text) == ["del", "ins"]
    assert "<mark>/</mark>" in reply.text and "# <script>" not in reply.text


def test_a_long_timeline_comes_in_pages_that_leave_nothing_out(term, monkeypatch):
    monkeypatch.setattr(timeline, "PAGE", 2)
    learner, url, seen = term.learner(), "/teach/learners/1/attempts/means/number", []
    for number in range(5):
        term.answer(learner, "number", str(100 + number))
    older = [""]
    while older:
        page = term.instructor.get(url + older[0]).text
        seen += re.findall(r"Attempt (\d)", page)
        older = re.findall(r'href="(\?before=\d+)"', page)
    assert seen == list("54321")
    for nonsense in "x", "-1", "9" * 30:
        assert term.instructor.get(f"{url}?before={nonsense}").status_code == 200


def apply(stretches, old):
    lines = [line for stretch in stretches for line in stretch]
    removed = {line.number for line in lines if line.change == "removed"}
    new = [text for number, text in enumerate(old.split("\n"), 1) if number not in removed]
    for line in lines:
        text = line.start + line.middle + line.end
        if line.change == "added":
            new.insert(line.number - 1, text)
        elif line.change == "kept":
            assert new[line.number - 1] == text
    return "\n".join(new)


PROGRAMS = st.lists(st.text("ab", min_size=1, max_size=3), min_size=1, max_size=20).map("\n".join)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(PROGRAMS, PROGRAMS, PROGRAMS)
def test_the_differences_turn_the_old_answer_into_the_new(around, old, new):
    old, new = (f"{around}\n{middle}\n{around}" for middle in (old, new))
    assert apply(differences.between(old, new), old) == new


@pytest.mark.parametrize("new", ["a\nb\n" * 9000 + "c", "b\na\n" * 9000 + "d"], ids=["end", "all"])
def test_the_longest_answers_can_be_compared(new):
    old = "a\nb\n" * 9000 + "e"
    assert apply(differences.between(old, new), old) == new


def test_a_tasks_page_has_its_solution_for_the_instructor(term):
    def solution(kind):
        page = term.instructor.get(f"/teach/classes/1/tasks/means/{kind}").text
        return page.partition('id="solution"')[2].partition("</details>")[0]

    for kind in KINDS:
        assert ("Worked solution" in solution(kind)) == (kind != "essay")
        assert "cannot be run" not in solution(kind)
    assert '<span class="k">return</span>' in solution("code")
    assert 'class="output"' in solution("predict")
