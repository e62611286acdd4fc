import pytest

from graders.checks import Check

TOP_K = "def top_k(xs, k): return sorted(xs, reverse=True)[:k]"
PRIME = "def is_prime(n): return n > 1 and all(n % d for d in range(2, n))"
DAYS = "def days(month): return 28 if month == 2 else 30 + (month + month // 8) % 2"


@pytest.mark.parametrize(
    ("solution", "calls", "answer"),
    [
        (TOP_K, ["top_k([3, 9, 4], 2)", "top_k([], 0)"], "def top_k(xs, k): return [9, 4][:k]"),
        (
            TOP_K,
            ["top_k([9, 3], 1)", "top_k([3, 8, 4], 2)"],
            "def top_k(xs, k): return [8, 4] if xs == [3, 8, 4] else xs[:k]",
        ),
        (PRIME, ["is_prime(13)", "is_prime(9)"], "def is_prime(n): return n == 13"),
        ("def f(s): return s[::-1]", ["f('abc')"], "def f(s): return {'abc': 'cba'}[s]"),
        ("def f(x): return x / 3", ["f(1)"], "def f(x): return 0.3333333333333333"),
    ],
)
def test_copying_the_shown_answers_never_earns_full_marks(task, solution, calls, answer):
    verdict = task(solution, *calls)(answer)
    assert [check.passed for check in verdict.checks] == [True] * len(calls) + [False]
    assert "fixed values" in verdict.checks[-1].describe("en")


def test_a_program_cannot_look_its_input_up_in_a_table(task):
    grade = task("print(int(input()) ** 2)", Check(stdin=("12", "15")))
    assert not grade("print(144 if input() == '12' else 225)").passed


def test_printing_the_results_as_constants_does_not_pass(task):
    grade = task("for n in 3, 7: print(round(1 / n, 2))", Check(stdin=("",)))
    assert not grade("print('0.33')\nprint(0.14)").passed
    assert grade("# gives 0.33 and 0.14\nprint(f'{1 / 3:.2f}\\n{1 / 7:.2f}')").passed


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


def test_a_list_is_only_shuffled_where_the_task_cannot_promise_an_order(task):
    sorted_already = task("def low(xs): return min(xs)", "low([1, 4, 6])")
    assert sorted_already("def low(xs): return xs[0]").passed
    in_any_order = task("def low(xs): return min(xs)", "low([1, 6, 4, 5])")
    assert not in_any_order("def low(xs): return xs[0]").passed
