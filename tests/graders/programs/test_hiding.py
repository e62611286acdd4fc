"""A task with no hidden check and no inputs.py hides the last third of its inputs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.checker.programs import check_program
from exercises.loader import load_task
from graders.programs.checks import Check, positions
from graders.programs.hiding import hide_last_third

SQUARE = "def f(n): return n * n"
THREE = '[[check]]\ncalls = ["f(3)", "f(12)", "f(701)"]\n'
COPIED = "def f(n): return {3: 9, 12: 144}.get(n, 0)"


@pytest.fixture
def load(tmp_path):
    def load(checks, solution=SQUARE, **files):
        for name, text in {"solution": solution, **files}.items():
            (tmp_path / f"{name}.py").write_text(text)
        (tmp_path / "task.toml").write_text(f'kind = "code"\n{checks}')
        return load_task(tmp_path)

    return load


def hidden(checks):
    return [text for check in checks if check.hidden for text in check.inputs]


@given(st.lists(st.integers(1, 5), min_size=1, max_size=4))
def test_the_last_third_is_hidden_and_every_call_keeps_its_place(sizes):
    checks = [Check(tuple(f"f({i}, {n})" for n in range(size))) for i, size in enumerate(sizes, 1)]
    calls = [call for check in checks for call in check.calls]
    parts = hide_last_third(checks, [False] * len(checks))
    count = -(-len(calls) // 3) if len(calls) > 1 else 0
    assert hidden(parts) == calls[len(calls) - count :]
    assert [call for part in parts for call in part.calls] == calls
    for position, part in zip(positions(parts), parts, strict=True):
        assert set(part.calls) <= set(checks[position - 1].calls)


def test_copying_what_feedback_shows_never_passes(load, sandbox):
    question, table = load(THREE).question, {}
    for _ in range(4):
        [check] = question.grade(f"def f(n): return {table}.get(n, 0)", sandbox).checks
        assert not check.passed and "701" not in check.describe("en")
        if check.example:
            table[int(check.example.call[2:-1])] = int(check.example.expected)
    assert table == {3: 9, 12: 144}
    assert "stays hidden" in check.describe("en")


def test_a_partly_hidden_check_keeps_its_title_and_its_points(load, sandbox):
    checks = '[[check]]\ncalls = "f(3)"\npoints = 3\n[[check]]\ncalls = ["f(12)", "f(701)"]'
    verdict = load(checks).question.grade(COPIED, sandbox)
    assert [(c.title["en"], c.passed) for c in verdict.checks] == [
        ("Check 1", True),
        ("Check 2", False),
    ]
    assert verdict.score == 0.75


def test_inputs_are_hidden_like_calls_but_no_input_is_always_shown(load, sandbox):
    solution = "import sys\nprint(len(sys.stdin.read()))"
    question = load('[[check]]\nstdin = ["a", "bcd", ""]', solution).question
    assert hidden(question.checks) == ["bcd"]
    assert question.grade(solution, sandbox).passed
    assert not question.grade("import sys\nprint(min(1, len(sys.stdin.read())))", sandbox).passed


@pytest.mark.parametrize(
    ("more", "files", "secret"),
    [
        ("hidden = false", {}, []),
        ('[[check]]\ncalls = "f(5)"\nhidden = true', {}, ["f(5)"]),
        ("", {"inputs": "def call(rng): return 'f(1)'"}, []),
    ],
    ids=["opted out", "a hidden check", "inputs.py"],
)
def test_an_author_who_has_chosen_is_not_overruled(load, sandbox, more, files, secret):
    task = load(THREE + more, **files)
    assert hidden(task.code.checks) == secret
    assert list(check_program(task, task.code, sandbox)) == []


def test_nobody_is_refused_on_an_input_that_the_author_did_not_choose(load, sandbox):
    question = load(
        '[[check]]\ncalls = ["f(0)", "f(90)", "f(180)"]', "def f(a): return a // 90"
    ).question
    assert question.grade("def f(a): return {0: 0, 90: 1, 180: 2, 270: 3}[a]", sandbox).passed


def test_the_process_is_not_sent_a_hidden_call_while_its_replies_are_shown(load, sandbox):
    spy = "import sys\ndef f(n):\n    frame = sys._getframe()\n"
    spy += "    while frame.f_code.co_name != 'serve': frame = frame.f_back\n"
    spy += "    return [step['expression'] for step in frame.f_locals['request']]"
    shown = load(THREE).question.grade(spy, sandbox).checks[0].describe("en")
    assert "f(12)" in shown and "701" not in shown


@pytest.mark.parametrize("first", ["", "hidden = true"])
def test_calls_that_affect_each_other_come_in_one_order_for_all(load, sandbox, first):
    solution = "seen = []\ndef f(n):\n    seen.append(n)\n    return sum(seen)"
    question = load(f'[[check]]\ncalls = "f(1)"\n{first}\n{THREE}', solution).question
    assert question.grade(solution, sandbox).passed


def test_a_check_that_opts_out_leaves_the_others_their_hidden_third(load):
    task = load(f'{THREE}[[check]]\ncalls = ["f(1)", "f(2)"]\nhidden = false')
    assert hidden(task.code.checks) == ["f(701)"]


@pytest.mark.parametrize(
    ("solution", "warned"),
    [(SQUARE, True), ("seen = []\ndef f(n):\n    seen.append(n)\n    return sum(seen)", False)],
)
def test_a_hidden_call_that_only_repeats_a_shown_one_is_reported(load, sandbox, solution, warned):
    task = load('[[check]]\ncalls = ["f(11)", "f(12)", "f(11)"]', solution)
    findings = [str(finding) for finding in check_program(task, task.code, sandbox)]
    assert any("shows every input" in finding for finding in findings) == warned


def test_a_function_that_only_hidden_calls_need_is_named_if_it_is_missing(load, sandbox):
    checks = '[[check]]\ncalls = ["f(3)", "f(4)"]\n[[check]]\ncalls = "g(701)"'
    question = load(checks, f"{SQUARE}\ng = f").question
    told = question.grade(SQUARE, sandbox).checks[1].describe("en")
    assert "need `g`" in told and "701" not in told
    assert "`g`" not in question.grade(f"{SQUARE}\ng = abs", sandbox).checks[1].describe("en")
