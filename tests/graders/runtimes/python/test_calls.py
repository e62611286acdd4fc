"""A call sees and changes the program's own globals."""

import pytest

from graders.kinds.code import Code
from graders.programs.checks import Check
from graders.question import BrokenTaskError
from graders.runtimes.python.trace import trace
from graders.sandbox.steps import Surroundings

COUNTER = "count = 0\ndef inc():\n    global count\n    count += 1\n"
IDLE = "count = 0\ndef inc(): pass\n"


def expected(sandbox, solution, *calls, **given):
    [round_] = Code(solution, (Check(calls),), Surroundings(**given)).rounds(sandbox)
    return [outcome.value for outcome in round_.expected]


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("inc(); inc(); count", 2),
        ("count = 5; inc(); count", 6),
        ("global count\ncount = 5; inc(); count", 6),
        ("count += 3; inc(); count", 4),
        ("sum(inc() or count for _ in range(3))", 6),
        ("(lambda: inc() or count)()", 1),
        ("inc(); globals()['count']", 1),
        ("def twice():\n    inc(); inc()\n    return count\ntwice()", 2),
        ("def more():\n    global count\n    count += 10\nmore(); inc(); count", 11),
        ("class A:\n    inc()\ncount", 1),
    ],
)
def test_a_call_sees_what_a_function_does_to_a_global(task, sandbox, call, value):
    assert expected(sandbox, COUNTER, call) == [value]
    assert task(COUNTER, call)(COUNTER).passed and not task(COUNTER, call)(IDLE).passed


def test_a_call_can_provide_a_global_that_the_solution_only_reads(task):
    grade = task("def scaled(x): return rate * x", "rate = 3; scaled(2)", "rate = 5; scaled(2)")
    assert grade("rate = 0\ndef scaled(x): return x * rate").passed
    assert not grade("def scaled(x): return 3 * x").passed


def test_a_call_can_delete_a_global(task):
    solution = "def total(xs): return sum(xs)"
    grade = task(solution, "xs = data; del data; total(xs)", setup="data = [1, 2]")
    assert grade(solution).passed and not grade("def total(xs): return sum(data)").passed
    grade = task(f"{COUNTER}def has(): return 'count' in globals()", "del count; has()")
    assert not grade(f"{COUNTER}def has(): return True").passed


def test_a_calls_own_names_leave_the_programs_alone(task):
    grade = task("xs = [9]\ndef top(xs): return max(xs)", "xs = [1, 2]; max = 0; n = 1; top(xs)")
    assert grade("n = 0\ndef top(xs): return max(xs) + n").passed
    assert not grade("xs = [9]\ndef top(_): return max(xs)").passed


def test_a_trace_gives_a_call_the_same_globals(sandbox):
    program = Code(COUNTER, ()).answer_program(f"{COUNTER}    print(count)")
    assert trace(sandbox, program.source, "count = 5; inc()", names=program.names).output == "6\n"


@pytest.mark.parametrize("call", ["assert double(2) == 5", "check(double(2))"])
def test_a_calls_own_failing_assertion_is_an_error_in_the_task(task, call):
    grade = task("def double(x): return 2 * x", call, setup="def check(x): assert x == 5")
    with pytest.raises(BrokenTaskError, match="AssertionError"):
        grade("def double(x): return 2 * x")


def test_an_assertion_that_holds_is_a_check_and_the_solutions_own_is_a_result(task):
    solution = "def root(x):\n    assert x >= 0\n    return x ** 0.5"
    grade = task(solution, "assert root(4) == 2", "root(-1)")
    assert grade(solution).passed
    first, second = grade("def root(x): return x").checks
    assert "assertion in this call" in first.describe("en") and not second.passed
