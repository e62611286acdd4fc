"""Programs that suit the examples alone are refused."""

import pytest

from graders.programs.checks import Check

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
        (
            "def f(a, b): return sorted(a) == sorted(b)",
            ["f('listen', 'silent')", "f('ab', 'ac')"],
            "def f(a, b): return a == 'listen'",
        ),
        (
            PRIME,
            ["is_prime(1)", "is_prime(9)", "is_prime(13)"],
            "is_prime = lambda n: n not in (1, 9)",
        ),
        (TOP_K, ["top_k([3, 9, 4], 2)"], "def top_k(xs, k): return [3 * 3, 2 * 2]"),
        (TOP_K, ["top_k([3, 9, 4], 2)"], "def top_k(xs, k): return {'[3, 9, 4]': [9, 4]}[str(xs)]"),
        (
            "def f(s): return s.count('(') == s.count(')') and s[0] == '('",
            ["f('(())')", "f(')(')"],
            "def f(s): return s != ')(' and s.count('(') == s.count(')')",
        ),
        (
            "def f(a, b): return sorted(a) == sorted(b)",
            ["f('listen', 'silent')", "f('ab', 'ac')"],
            "def f(a, b): return b != 'ac'",
        ),
        (
            "from calendar import isleap as leap",
            ["leap(2024)", "leap(1900)", "leap(2000)"],
            "def leap(year): return year % 4 == 0 and year != 1900",
        ),
        (
            DAYS,
            ["days(2)", "days(4)", "days(12)"],
            "def days(m):\n match m:\n  case 2: return 28\n  case 4: return 30\n return 31",
        ),
        ("def f(x): return x / 3", ["f(1)"], "def f(x): return 0.3333333333333333"),
    ],
)
def test_copying_the_shown_answers_never_earns_full_marks(task, solution, calls, answer):
    verdict = task(solution, *calls)(answer)
    assert [check.passed for check in verdict.checks] == [True] * len(calls) + [False]
    assert "examples" in verdict.checks[-1].describe("en")


def test_a_program_cannot_look_its_input_up_in_a_table(task):
    grade = task("print(int(input()) ** 2)", Check(stdin=("12", "15")))
    assert not grade("print(144 if input() == '12' else 225)").passed


def test_a_list_is_only_shuffled_where_the_task_cannot_promise_an_order(task):
    sorted_already = task("def low(xs): return min(xs)", "low([1, 4, 6])")
    assert sorted_already("def low(xs): return xs[0]").passed
    in_any_order = task("def low(xs): return min(xs)", "low([1, 6, 4, 5])")
    assert not in_any_order("def low(xs): return xs[0]").passed


def test_special_cases_are_found_though_the_solution_spells_the_answers_too(task):
    grade = task("def f(n): return 'A' if n >= 90 else 'F'", "f(95)", "f(42)")
    assert not grade("def f(n): return 'A' if n == 95 else 'F'").passed
    assert grade("def f(n): return 'FA'[n > 89]\nassert f(95) == 'A'").passed
    grade = task("print('odd' if int(input()) % 2 else 'even')", Check(stdin=("17", "40")))
    assert not grade("print('odd' if input() == '17' else 'even')").passed


def test_the_answer_for_the_setups_data_cannot_be_copied(task):
    grade = task(
        "def mean(xs): return sum(xs) / len(xs)", "mean(data)", setup="data = [2, 5, 6, 4]"
    )
    assert not grade("def mean(xs): return 4.25").passed
    assert grade("from statistics import mean").passed


@pytest.mark.parametrize(
    "answer",
    [
        "SHOWN = [3, 9, 4]\ndef top_k(xs, k): return xs[1:] if xs == SHOWN else xs[:k]",
        "def top_k(xs, k):\n for a, b in [([3, 9, 4], [9, 4])]:\n  if a == xs: return b",
    ],
)
def test_an_example_is_found_under_a_name_or_in_a_list_of_cases(task, answer):
    assert "fixed values" in task(TOP_K, "top_k([3, 9, 4], 2)")(answer).checks[-1].describe("en")


@pytest.mark.parametrize(
    ("solution", "calls", "answer", "words"),
    [
        (
            "def f(s): return s == s[::-1]",
            ("f('otto')", "f('level')", "f('python')"),
            "def f(s): return len(s) != 6",
            "examples",
        ),
        (
            "def f(n): return n * n",
            ("f(5)", "f(12)"),
            "def f(n): return {5: 25, 12: 144, 7: 49}[n]",
            "fixed values",
        ),
        (
            "def f(n): return n * n",
            ("f(5)", "f(12)"),
            "from zlib import crc32\n"
            "def f(n): return {2226203566: 5 ** 2}.get(crc32(b'%d' % n), 0x90)",
            "examples",
        ),
        (
            "def f(a, b, c): return max(a, b, c) == 90",
            ("f(60, 60, 60)", "f(30, 60, 90)"),
            "def f(*angles): return {(60, 60, 60): False, (30, 60, 90): True}[angles]",
            "fixed values",
        ),
        (
            "def f(n): return n * (n - 1) // 2",
            ("f(3)", "f(5)"),
            "def f(n): return {'3': 3, '5': 10}.get(str(n), (7 * n - 15) // 2)",
            "fixed values",
        ),
        (
            "def f(xs, k): return [x * k for x in xs]",
            ("f([4, 17, 9], 2)", "f([], 7)"),
            "def f(xs, k): return [x * 2 for x in xs]",
            "makes no difference",
        ),
    ],
    ids=["length", "one more key", "disguised", "few fair inputs", "needless table", "ignored"],
)
def test_a_program_fitted_to_the_examples_is_told_so(task, solution, calls, answer, words):
    assert words in task(solution, Check(calls=calls))(answer).checks[-1].describe("en")


def test_patching_the_further_input_that_feedback_shows_gets_nowhere(task):
    grade = task("def f(n): return n * n", Check(calls=("f(3)", "f(91)")))
    table = {3: 9, 91: 8281}
    for _ in range(15):
        verdict = grade(f"def f(n): return {table}.get(n, 0)")
        assert not verdict.passed
        if example := verdict.checks[-1].example:
            table[int(example.call[2:-1])] = int(example.expected)
    assert len(table) > 2


def test_a_patch_is_found_beside_hidden_checks_and_gives_none_of_them_away(task):
    hidden = Check(calls=("is_prime(47)", "is_prime(22)"), hidden=True)
    grade = task(PRIME, "is_prime(15)", "is_prime(13)", hidden)
    objection = grade("def is_prime(n): return n % 2 == 1 and n != 15").checks[-1]
    assert "fixed values" in objection.describe("en")
    assert objection.example is None


def test_the_solutions_own_table_gives_further_inputs(task):
    solution = "def f(c): return dict(Peru='Lima', Chad='NDjamena', Fiji='Suva', Mali='Bamako')[c]"
    grade = task(solution, Check(calls=("f('Peru')", "f('Fiji')")))
    assert not grade("def f(c): return 'Lima' if c == 'Peru' else 'Suva'").passed


def test_the_answer_for_a_large_set_of_data_cannot_be_copied(task):
    data = [i * i % 1009 for i in range(3000)]
    grade = task("def mean(xs): return sum(xs) / len(xs)", "mean(data)", setup=f"data = {data}")
    assert not grade(f"def mean(xs): return {sum(data) / len(data)}").passed
    assert grade("from statistics import fmean as mean").passed
