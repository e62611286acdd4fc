import pytest

from graders.programs.checks import Check
from graders.programs.similar.subject import Subject

TOP_K = "def top_k(xs, k): return sorted(xs, reverse=True)[:k]"
PRIME = "def is_prime(n): return n > 1 and all(n % d for d in range(2, n))"
DAYS = "def days(month): return 28 if month == 2 else 30 + (month + month // 8) % 2"
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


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


def test_a_program_may_hold_a_table_of_all_that_it_can_be_given(task):
    grade = task("print('coin' if int(input()) < 500 else 'note')", Check(stdin=("50", "1000")))
    assert grade("print('coin' if input() in '1 2 5 10 20 50 100 200'.split() else 'note')").passed


def test_printing_the_results_as_constants_does_not_pass(task):
    grade = task("for n in 3, 7: print(round(1 / n, 2))", Check(stdin=("",)))
    assert not grade("print('0.33')\nprint(0.14)").passed
    assert not grade(r"print('0.33\n0.14')").passed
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


def test_special_cases_are_found_though_the_solution_spells_the_answers_too(task):
    grade = task("def f(n): return 'A' if n >= 90 else 'F'", "f(95)", "f(42)")
    assert not grade("def f(n): return 'A' if n == 95 else 'F'").passed
    assert grade("def f(n): return 'FA'[n > 89]\nassert f(95) == 'A'").passed
    grade = task("print('odd' if int(input()) % 2 else 'even')", Check(stdin=("17", "40")))
    assert not grade("print('odd' if input() == '17' else 'even')").passed


def test_a_whole_number_that_should_be_worked_out_cannot_be_printed_as_a_constant(task):
    grade = task("print(sum(range(101)))", Check(stdin=("",)))
    assert not grade("print(5050)").passed
    assert grade("total = 100 * 101 // 2  # 5050\nprint(total)").passed
    assert task("for n in range(3): print(3 - n)", Check(stdin=("",)))("print('3\\n2\\n1')").passed


def test_the_answer_for_the_setups_data_cannot_be_copied(task):
    grade = task(
        "def mean(xs): return sum(xs) / len(xs)", "mean(data)", setup="data = [2, 5, 6, 4]"
    )
    assert not grade("def mean(xs): return 4.25").passed
    assert grade("from statistics import mean").passed


def test_where_a_call_is_slow_a_program_that_holds_no_data_is_not_tried_again(task, monkeypatch):
    program = "def total(xs, times):\n    for _ in range(times): xs = [sum(xs)]\n    return xs"
    grade = task(program, "total([30, 40, 70], 40000)")
    assert grade(program).passed
    monkeypatch.setattr(Subject, "near", lambda *_: pytest.fail("tried again"))
    assert grade(f"attempt = 30\n{program}").passed
    monkeypatch.undo()
    assert not grade("def total(xs, times):\n    for _ in xs: pass\n    return [140]").passed


@pytest.mark.parametrize(
    "answer",
    [
        "SHOWN = [3, 9, 4]\ndef top_k(xs, k): return xs[1:] if xs == SHOWN else xs[:k]",
        "def top_k(xs, k):\n for a, b in [([3, 9, 4], [9, 4])]:\n  if a == xs: return b",
    ],
)
def test_an_example_is_found_under_a_name_or_in_a_list_of_cases(task, answer):
    assert "fixed values" in task(TOP_K, "top_k([3, 9, 4], 2)")(answer).checks[-1].describe("en")


def test_a_bound_or_pasted_data_is_no_printed_constant(task):
    grade = task("for i in range(1, 11): print(11 * i)", Check(stdin=("",)))
    assert grade("n = 11\nwhile n <= 110: print(n); n += 11").passed
    data = "temps = [18.5, 23.4]\n"
    grade = task("print(max(temps))", Check(stdin=("",)), setup=data)
    assert grade(f"{data}print(max(temps))").passed


def test_a_program_may_spell_out_words_that_the_solution_tells_by_their_start(task):
    grade = task("def f(unit): return 1000 if unit[0] == 'k' else 0.01", "f('km')", "f('cm')")
    assert grade("def f(unit): return {'km': 1000, 'cm': 0.01}[unit]").passed


def test_a_program_too_deep_to_rewrite_still_gets_a_verdict(task):
    branches = "".join(f" elif n == {n}: return {2 * n}\n" for n in range(4, 600))
    grade = task("def f(n): return 2 * n", "f(5)")
    assert grade(f"def f(n):\n if n == 3: return 6\n{branches}").checks[0].passed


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


def test_the_solutions_own_table_gives_further_inputs(task):
    solution = "def f(c): return dict(Peru='Lima', Chad='NDjamena', Fiji='Suva', Mali='Bamako')[c]"
    grade = task(solution, Check(calls=("f('Peru')", "f('Fiji')")))
    assert not grade("def f(c): return 'Lima' if c == 'Peru' else 'Suva'").passed


@pytest.mark.parametrize("numbers", [".33, .14, .09", "0.33, 0.14, 9e-2", "33e-2, 14 / 100, .09"])
def test_printed_constants_are_found_however_they_are_spelt(task, numbers):
    grade = task("for n in 3, 7, 11: print(f'{1 / n:.2f}')", Check(stdin=("",)))
    assert not grade(f"for x in {numbers}: print(f'{{x:.2f}}')").passed


def test_the_answer_for_a_large_set_of_data_cannot_be_copied(task):
    data = [i * i % 1009 for i in range(3000)]
    grade = task("def mean(xs): return sum(xs) / len(xs)", "mean(data)", setup=f"data = {data}")
    assert not grade(f"def mean(xs): return {sum(data) / len(data)}").passed
    assert grade("from statistics import fmean as mean").passed


def test_a_loop_of_few_lines_with_numpy_counts_as_slow(task, monkeypatch):
    program = "import numpy\ndef f(x, n):\n for _ in range(n): x = numpy.cos(x)\n return x"
    grade = task(program, "f(0.5, 2000)")
    monkeypatch.setattr(Subject, "drawn", lambda *_: pytest.fail("tried again"))
    assert grade(program).passed
