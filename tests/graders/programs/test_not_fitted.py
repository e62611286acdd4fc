"""Right programs that look fitted pass, and are tried no more than they need be."""

import pytest

from graders.programs.checks import Check
from graders.programs.similar.subject import Subject

TOP_K = "def top_k(xs, k): return sorted(xs, reverse=True)[:k]"
DAYS = "def days(month): return 28 if month == 2 else 30 + (month + month // 8) % 2"
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


def test_a_program_may_hold_a_table_of_all_that_it_can_be_given(task):
    grade = task("print('coin' if int(input()) < 500 else 'note')", Check(stdin=("50", "1000")))
    assert grade("print('coin' if input() in '1 2 5 10 20 50 100 200'.split() else 'note')").passed


@pytest.mark.parametrize(
    ("solution", "call", "answer"),
    [
        (TOP_K, "top_k([3, 9, 4], 2)", f"{TOP_K}\nassert top_k([3, 9, 4], 2) == [9, 4]"),
        (
            DAYS,
            "days(12)",
            "def days(m): return dict(zip(range(1, 13), [31,28,31,30,31,30,31,31,30,31,30,31]))[m]",
        ),
        (
            "def f(n): return 2 ** n",
            "f(0)",
            "def f(n): return 1 if n == 0 else 2 * f(n - 1)",
        ),
        (
            "def f(s): return sum(dict(X=10, I=1).get(c, 0) for c in s)",
            "f('XII')",
            "def f(s): return sum(dict(X=10, I=1)[c] for c in s)\nassert f('XII') == 12",
        ),
    ],
)
def test_a_right_program_may_hold_the_answers(task, solution, call, answer):
    assert task(solution, call)(answer).passed


@pytest.mark.parametrize(
    ("solution", "calls", "answer"),
    [
        (
            "def f(day): return day[0] == 'S'",
            ("f('Monday')", "f('Sunday')"),
            f"def f(day): return day not in {WEEKDAYS}",
        ),
        (
            f"def f(day): return day not in {WEEKDAYS}",
            ("f('Monday')", "f('Saturday')", "f('Sunday')"),
            "def f(day): return day in ('Saturday', 'Sunday')",
        ),
        (
            "def low(xs): return min(xs)",
            ("low([4, 5, 6, 7, 0, 1, 2])", "low([3, 1, 2])"),
            "def low(xs): return next((b for a, b in zip(xs, xs[1:]) if b < a), xs[0])",
        ),
        (
            "def peak(xs): return max(xs)",
            ("peak([1, 3, 8, 12, 4, 2])", "peak([0, 2, 1])"),
            "def peak(xs): return next(a for a, b in zip(xs, xs[1:]) if b < a)",
        ),
        (
            "def wins(a, b): return a[0] + b[0] in ('rs', 'sp', 'pr')",
            ("wins('rock', 'scissors')", "wins('paper', 'rock')"),
            "WINS = {'rock': 'scissors', 'paper': 'rock', 'scissors': 'paper'}\n"
            "def wins(a, b): return WINS[a] == b",
        ),
        (
            "def is_coin(cents): return cents < 500",
            ("is_coin(50)", "is_coin(1000)"),
            "def is_coin(cents): return cents in (1, 2, 5, 10, 20, 50, 100, 200)",
        ),
        (
            "def flip(b): return 1 - b",
            ("flip(0)", "flip(1)"),
            "def flip(b): return {0: 1, 1: 0}[b]",
        ),
        (
            "def f(day): return day > 5",
            ("f(3)", "f(6)", "f(7)"),
            "def f(day): return day in (6, 7)",
        ),
        (
            "def f(m): return (m + 1) % 60",
            ("f(59)", "f(7)"),
            "f = lambda m: 0 if m == 59 else m + 1",
        ),
    ],
    ids=[
        "more words than shown",
        "the solution's words",
        "rotated lists",
        "mountains",
        "game",
        "coins",
        "bits",
        "weekend",
        "minutes",
    ],
)
def test_a_right_program_may_rely_on_the_sort_of_input(task, solution, calls, answer):
    assert task(solution, Check(calls=calls))(answer).passed


def test_where_a_call_is_slow_a_program_that_holds_no_data_is_not_tried_again(task, monkeypatch):
    program = "def total(xs, times):\n    for _ in range(times): xs = [sum(xs)]\n    return xs"
    grade = task(program, "total([30, 40, 70], 40000)")
    assert grade(program).passed
    monkeypatch.setattr(Subject, "near", lambda *_: pytest.fail("tried again"))
    assert grade(f"attempt = 30\n{program}").passed
    monkeypatch.undo()
    assert not grade("def total(xs, times):\n    for _ in xs: pass\n    return [140]").passed


def test_a_program_may_spell_out_words_that_the_solution_tells_by_their_start(task):
    grade = task("def f(unit): return 1000 if unit[0] == 'k' else 0.01", "f('km')", "f('cm')")
    assert grade("def f(unit): return {'km': 1000, 'cm': 0.01}[unit]").passed


def test_a_program_too_deep_to_rewrite_still_gets_a_verdict(task):
    branches = "".join(f" elif n == {n}: return {2 * n}\n" for n in range(4, 600))
    grade = task("def f(n): return 2 * n", "f(5)")
    assert grade(f"def f(n):\n if n == 3: return 6\n{branches}").checks[0].passed


def test_a_learners_own_table_of_tests_is_no_special_case(task):
    grade = task("def f(n): return round(n ** (1 / 3))", Check(calls=("f(27)", "f(1000)")))
    assert grade("""
        def f(n):
            return {k ** 3: k for k in range(101)}[n]
        for cube, root in [(27, 3), (1000, 10)]:
            assert f(cube) == root
    """).passed


def test_a_program_may_never_end_on_input_that_the_task_rules_out(task):
    grade = task("def f(n): return round(n ** (1 / 3))", Check(calls=("f(27)", "f(1000)")))
    assert grade("def f(n):\n k = 0\n while k ** 3 != n: k += 1\n return k").passed


def test_a_function_that_remembers_its_calls_is_given_no_others(task):
    solution = "seen = []\ndef ticket(name):\n seen.append(name)\n return len(seen) + 40"
    grade = task(solution, Check(calls=("ticket('ab')", "ticket('cde')")))
    assert grade("import itertools\nn = itertools.count(41)\nticket = lambda name: next(n)").passed


@pytest.mark.parametrize("hidden", [(), (Check(calls=("p(91)",), hidden=True),)])
def test_a_slower_program_is_not_wrong_for_being_slow_on_other_inputs(task, hidden):
    solution = "def p(n): return n > 1 and all(n % d for d in range(2, int(n ** 0.5) + 1))"
    grade = task(solution, Check(calls=("p(7)", "p(9)", "p(9973)", "p(104729)")), *hidden)
    assert grade("""
        def p(n):
            if n in (2, 3, 5, 7): return True
            return n > 1 and not [d for d in range(2, 9 * n) if n % d == 0 and d < n]
    """).passed


def test_a_learners_own_assert_is_no_needed_constant(task):
    grade = task("def f(n): return round(n ** (1 / 3))", Check(calls=("f(27)", "f(1000)")))
    assert grade("""
        def root(n): return next((k for k in range(n + 1) if k ** 3 == n), 0)
        assert root(27) == 3 and root(1000) == 10
        def f(n): return root(n)
    """).passed


def test_a_program_may_refuse_what_is_no_coin(task):
    grade = task("def f(c): return c / 100", Check(calls=("f(5)", "f(20)", "f(50)")))
    assert grade("""
        def f(c):
            if c not in (1, 2, 5, 10, 20, 50, 100, 200): raise ValueError(c)
            return c * 0.01
    """).passed


def test_a_loop_of_few_lines_with_numpy_counts_as_slow(task, monkeypatch):
    program = "import numpy\ndef f(x, n):\n for _ in range(n): x = numpy.cos(x)\n return x"
    grade = task(program, "f(0.5, 2000)")
    monkeypatch.setattr(Subject, "drawn", lambda *_: pytest.fail("tried again"))
    assert grade(program).passed
