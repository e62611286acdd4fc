from concurrent.futures import ThreadPoolExecutor

import pytest

from graders.programs.checks import Check
from graders.question import BrokenTaskError

DOUBLE = "def double(n):\n    return 2 * n\n"


def passes(verdict):
    return [check.passed for check in verdict.checks]


@pytest.fixture(scope="module")
def grade(task):
    return task(DOUBLE, "double(1)", "double(2)", "double(3)", time_limit=0.2)


@pytest.mark.parametrize(
    "answer",
    [
        "\ufeffdef double(n):\r\n\treturn n + n\r\n",
        DOUBLE + "if __name__ == '__main__':\n    print(double(2))",
        DOUBLE + "import sys\ndef main(): return 0\nsys.exit(main())",
        DOUBLE + "exit()",
        DOUBLE + "import sys\nif __name__ == '__main__': print(double(int(sys.stdin.readline())))",
        DOUBLE + "input('Press Enter')",
        DOUBLE + "import sys\nsys.stdout.buffer.write(b'\\xff')\nsys.stdout.close()",
        DOUBLE + "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())",
        "def double(n):\n    for i in range(5000): print('step', i)\n    return 2 * n",
    ],
)
def test_what_is_merely_different_passes(grade, answer):
    assert grade(answer).score == 1


def test_points_give_partial_credit_and_all_of_them_exactly_one(task):
    checks = [Check(calls=(f"double({n})",), points=p) for n, p in enumerate([0.1, 0.2, 0.7, 0])]
    grade = task(DOUBLE, *checks)
    assert grade(DOUBLE).score == 1
    assert grade("def double(n): return n * n").score == pytest.approx(0.8)
    assert grade("def double(n): return 2 * n % 5").score < 1


@pytest.mark.parametrize(
    "trouble",
    [
        "while True: pass",
        "sum(range(10**12))",
        "import os; os._exit(0)",
        "exit()",
        "bytearray(10**10)",
        "import time; time.sleep(999)",
    ],
)
def test_a_time_out_or_crash_costs_that_check_only(grade, trouble, monkeypatch):
    monkeypatch.setattr("graders.sandbox.channel.MIN_SLEEP", 1)
    verdict = grade(f"def double(n):\n    if n == 2:\n        {trouble}\n    return 2 * n")
    assert passes(verdict) == [True, False, True]


@pytest.mark.parametrize(
    "trouble",
    [
        "1 / 0",
        "while True: pass",
        "import os; os._exit(0)",
        "exit(3)",
        "int('')",
        "sum(range(10**12))",
    ],
)
def test_functions_are_still_checked_after_the_top_level_fails(grade, trouble):
    assert passes(grade(DOUBLE + trouble)) == [False, True, True, True]


def test_a_check_has_the_time_limit_for_all_its_calls_together(task):
    burn = """
        from time import process_time
        def f():
            end = process_time() + 0.12
            while process_time() < end: pass
    """
    grade = task("def f(): pass", "f()", "f()", Check(calls=("f()",) * 40), time_limit=0.3)
    assert passes(grade(burn)) == [True, True, False]


def test_the_learners_process_never_holds_the_solution_or_an_expected_value(task):
    grade = task("def f(): return 'swordfish'.upper()", "f()")
    snoop = """
        import gc, sys
        def f():
            frames, frame = [], sys._getframe(1)
            while frame := frame.f_back:
                frames.append(frame.f_locals)
            text = repr(frames) + repr([o for o in gc.get_objects() if type(o) is list])[:10**6]
            return "sword" + "fish".strip() in text.lower(), "f()" in text
    """
    assert grade(snoop).checks[0].example.actual == "(False, True)"


def test_classes_exceptions_and_generators_need_no_special_format(task):
    solution = """
        class Countdown:
            def __init__(self, start):
                if start < 0:
                    raise ValueError
                self.start = start
            def __iter__(self):
                yield from range(self.start, 0, -1)
    """
    grade = task(
        solution, "c = Countdown(3)\nlist(c), list(c)", "Countdown(-1)", "iter(Countdown(2))"
    )
    own_error = "\n        class Negative(ValueError): pass" + solution.replace(
        "ValueError", "Negative"
    )
    assert grade(own_error).passed
    assert passes(grade(solution.replace("ValueError", "TypeError"))) == [True, False, True]
    assert passes(grade(solution.replace(", 0, -1", ", -1, -1"))) == [False, True, False]


def test_a_program_is_run_on_each_input_and_prompts_do_not_count(task):
    grade = task("print(int(input()) + int(input()))", Check(stdin=("1\n2\n", "5\n-7\n")))
    assert grade("a = int(input('First: '))\nprint(a + int(input('Second: ')))").passed
    assert grade("import sys\nprint(sum(map(int, sys.stdin)))").passed
    assert grade("print(sum(map(int, open(0))))").passed
    assert not grade("print(abs(int(input()) + int(input())))").passed
    assert not grade("print(int(input()) + int(input()))\ninput()").passed


def test_a_function_that_only_prints_is_judged_by_what_it_prints(task):
    grade = task("def greet(name): print('Hello', name)", "greet('Zoë')")
    assert grade("def greet(name): print(f'Hello {name}')").passed
    assert not grade("def greet(name): pass").passed


def test_changing_an_argument_does_not_spoil_the_next_call(task):
    grade = task(
        "def last(xs): return xs[-1]", "last(data)", "last(data)", setup="data = [1, 2, 3]"
    )
    assert grade("def last(xs): return xs.pop()\nprint(last(data))").passed


def test_state_that_the_solution_shares_with_the_setup_is_checked(task):
    grade = task("def note(x): log.append(x)", "note(1); log", setup="log = []")
    assert grade("def note(x): log.extend([x])").passed
    assert not grade("def note(x): pass").passed


def test_a_learners_names_cannot_break_or_bend_a_call(task):
    grade = task("import math\ndef f(x): yield x", "list(f(math.pi))")
    assert grade("list = math = 0\ndef f(x): yield x").passed
    assert not grade("def f(x): return x\ndef list(x): return [x]").passed


@pytest.mark.parametrize(
    ("solution", "call"),
    [("def abs(x): return max(x, -x)", "abs(-2)"), ("from math import gcd", "gcd(4, 6)")],
)
def test_what_the_solution_provides_must_come_from_the_learner(task, solution, call):
    grade = task(solution, call)
    assert grade(solution).passed
    assert not grade("").passed


def test_random_code_gets_the_same_verdict_every_time(grade):
    answer = """
        import random, numpy
        def double(n):
            return random.random(), numpy.random.default_rng().random(), hash("a"), list({"a", "b"})
    """
    assert len({repr(grade(answer)) for _ in range(3)}) == 1


def test_a_task_can_have_files_to_read_and_to_write(task):
    solution = """
        def total():
            with open("marks.csv") as marks, open("total.txt", "w") as out:
                print(sum(map(int, marks)), file=out)
    """
    files = {"files": {"marks.csv": b"1\n2\n"}, "writes": ("total.txt",)}
    grade = task(solution, "total(); open('total.txt').read()", **files)
    other_way = """
        import numpy, pathlib
        def total():
            pathlib.Path("total.txt").write_text(f"{numpy.loadtxt('marks.csv').sum():.0f}\\n")
    """
    assert grade(other_way).passed
    assert not grade("def total(): pass").passed
    flood = grade("def total(): open('total.txt', 'wb').write(bytes(11_000_000))")
    assert "File too large" in flood.checks[0].traceback


@pytest.mark.parametrize(
    ("solution", "call"),
    [
        ("1 / 0", "1"),
        ("def f(): pass", "g()"),
        ("def f():\n    while True: pass", "f()"),
        ("def", "1"),
    ],
)
def test_a_broken_task_is_never_a_score(task, solution, call):
    with pytest.raises(BrokenTaskError, match="The solution fails"):
        task(solution, call, time_limit=0.1)(DOUBLE)


def test_attempts_at_once_each_get_their_own_verdict(task):
    grade = task(DOUBLE, "double(7)")
    with ThreadPoolExecutor(8) as threads:
        verdicts = threads.map(grade, [f"def double(n): return {n}" for n in range(100, 140)])
    assert [v.checks[0].example.actual for v in verdicts] == list(map(str, range(100, 140)))


def test_a_program_must_print_nothing_where_the_solution_does(task):
    grade = task("if int(input()) > 5: print('big')", Check(stdin=("7", "2")))
    assert not grade("print('big')").passed
    assert grade("print('big' if int(input()) > 5 else '')").passed


def test_a_printing_function_must_be_silent_where_the_solution_is(task):
    solution = "def evens(xs): [print(x) for x in xs if x % 2 == 0]\ndef rest(): pass"
    grade = task(solution, "evens([2, 4])", "evens([1, 3])", "rest()")
    assert grade(solution.replace("pass", "print('resting')")).passed
    verdict = grade(solution.replace(" if x % 2 == 0", ""))
    assert [check.passed for check in verdict.checks] == [True, False, True]


def test_an_exception_counts_as_those_it_is_derived_from(task):
    assert task("def f(xs): raise ValueError", "f([])")("from statistics import mean as f").passed
    low = "class Low(Exception): pass\n"
    grade = task(f"{low}def f(): raise Low", "f()")
    assert grade(f"{low}class Lower(Low): pass\ndef f(): raise Lower").passed
    assert not grade(f"{low}def f(): raise Exception").passed


@pytest.mark.parametrize(
    ("ours", "theirs", "right"),
    [
        ("self.x = x", "self.x = x; self.seen = True", True),
        ("self.x = x", "self._x = x; self.seen = True\n  x = property(lambda self: self._x)", True),
        ("self.x = [x]", "self.y = x\n  x = property(lambda self: [self.y])", True),
        ("self.x = x", "self.y = x", False),
        ("self.x = x", "self.x = -x; self.seen = True", False),
        ("self._x = x", "self.x = x", True),
        ("self._x = x", "self._value = x", True),
        ("self._x = x", "self._x = -x", False),
    ],
)
def test_an_object_is_judged_by_the_attributes_of_the_solutions(task, ours, theirs, right):
    head = "class V:\n  def __init__(self, x): "
    assert task(head + ours, "V(3)")(head + theirs).passed == right


def test_a_named_tuple_from_the_setup_is_the_same_type_in_calls(task):
    setup = "from collections import namedtuple\nPair = namedtuple('Pair', 'a b')"
    grade = task("def f(x): return x != 1", "f(Pair(1, 2))", "f(1)", setup=setup)
    assert grade("def f(x): return isinstance(x, Pair)").passed


def test_a_class_of_the_setup_may_be_pasted_into_the_answer(task):
    node = "class Node:\n    def __init__(self, next): self.next = next\n"
    grade = task("def f(x): return x is not None", "f(Node(None))", "f(None)", setup=node)
    assert grade(f"{node}def f(x): return isinstance(x, Node)").passed


def test_coroutines_can_be_checked(task):
    solution = """
        import asyncio
        async def late(n):
            await asyncio.sleep(n / 1000)
            return n
        async def both(a, b): return await asyncio.gather(late(a), late(b))
    """
    grade = task(solution, "asyncio.run(both(2, 1))")
    assert grade(f"{solution}    asyncio.get_event_loop().run_until_complete(late(1))").passed
    assert grade("async def both(a, b): return [a, b]").passed
    assert not grade("def both(a, b): return [a, b]").passed
