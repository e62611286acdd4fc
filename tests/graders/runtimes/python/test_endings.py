"""A program that exits with a message, or asks for input that there is not."""

import pytest

from exercises.loader import BUNDLED, load_task
from graders.programs.checks import Check
from graders.runtimes.python.trace import trace

DOUBLE = "def double(x): return 2 * x\n"
WAYS = ["sys.exit('Invalid')", "print('Invalid')", "raise SystemExit('Invalid')"]


@pytest.mark.parametrize("stdin", ["", "x\n"])
@pytest.mark.parametrize("solution", WAYS)
def test_the_message_of_an_exit_is_output_on_both_sides(task, solution, stdin):
    grade = task(f"import sys; print(1); {solution}", Check(stdin=(stdin,)))
    assert all(grade(f"import sys; print(1); {way}").passed for way in WAYS)
    assert not any(grade(f"print(1); {way}").passed for way in ("", "exit()", "exit('Other')"))


def test_so_it_is_in_a_call(task):
    grade = task("def stop(): exit('Invalid')", "stop()")
    assert grade("def stop(): print('Invalid'); exit(1)").passed
    assert "Invalid" in grade("def stop(): exit('Other')").checks[0].describe("en")


@pytest.mark.parametrize(
    "above",
    [
        "k = int(input())",
        "k = int(input('k? ')); m = k + 1\nprint(double(k))\nwhile k: k -= 1",
        "import sys\nk = int(sys.stdin.readline())",
        "def ask(): return input()\nif __name__ == '__main__':\n    k = ask()",
        "while True:\n    try:\n        k = int(input())\n        break\n    except:\n        pass",
        "def ask():\n while 1:\n  try: return input()\n  except Exception: print(1)\nask()",
    ],
)
def test_functions_below_a_request_for_input_are_still_checked(task, sandbox, above):
    grade = task(DOUBLE, "double(2)", Check(("double(5)",), hidden=True), forbid=("sum",))
    assert grade(f"{above}\nTWO = 2\n@staticmethod\ndef double(x): return TWO * x").passed
    [shown, _] = grade(f"{above}\ndef double(x): return x").checks
    assert (shown.example.expected, shown.example.actual) == ("4", "2")
    assert trace(sandbox, f"{above}\n{DOUBLE}", "double(2)").steps


def test_another_error_above_a_function_is_still_one(task):
    assert task(DOUBLE, "double(2)")(f"k = 1 / 0\n{DOUBLE}").score == 0


@pytest.mark.parametrize("ending", ["input()", "input('Enter drücken')", "x = input(); print(x)"])
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_closing_input_is_fine_in_either_language(sandbox, ending, language):
    code = load_task(BUNDLED / "logistic-regression/bad-reviews").code
    program = code.solution
    if language == "de":
        for words in (
            ("bad words", "schlechte Wörter"),
            ('"bad"', '"schlecht"'),
            ('"good"', '"gut"'),
        ):
            assert words[0] in program
            program = program.replace(*words)
    assert code.grade(f"{program}\n{ending}", sandbox).passed


@pytest.mark.parametrize(
    "above",
    [
        "try:\n    k = int(input())\nexcept Exception:\n    exit()\nTWO = 2",
        "try:\n    k = int(input())\nexcept Exception:\n    exit('bad')\nTWO = 2",
        "try:\n    k = int(input())\nexcept:\n    pass\nprint(k)\nTWO = 2",
        "k = int(input()); TWO = 2",
        "xs = []\nxs.append(input())\nmean = sum(xs) / len(xs)\nTWO = 2",
    ],
)
def test_whatever_follows_from_missing_input_is_forgiven(task, above):
    assert task(DOUBLE, "double(2)")(f"{above}\ndef double(x): return TWO * x").passed


@pytest.mark.parametrize("slip", ["prnt(1)", "import maht"])
def test_a_slip_below_a_request_for_input_is_still_one(task, slip):
    verdict = task(DOUBLE, "double(2)")(f"k = input()\n{DOUBLE}\n{slip}")
    assert verdict.score == 0.5 and slip in verdict.checks[0].traceback


def test_nothing_is_printed_after_an_exit_for_lack_of_input(task):
    solution = f"import sys\n{DOUBLE}\nprint(sys.stdin.read() or 'empty')"
    answer = f"import sys\nif not (t := sys.stdin.read()): exit('empty')\n{DOUBLE}\nprint(t, 1)"
    assert task(solution, "double(2)", Check(stdin=("",)))(answer).passed


def test_an_exits_message_may_be_written_to_stderr_by_hand(task):
    grade = task("input('n? '); print(1); exit('Invalid')", Check(stdin=("5",)))
    start = "import sys; input('n? '); print(1); "
    assert grade(f"{start}print('Invalid', file=sys.stderr); exit(1)").passed
    assert grade(f"{start}print('Invalid'); print('debug', file=sys.stderr); exit(1)").passed
    assert not grade(f"{start}print('Other', file=sys.stderr); exit(1)").passed
    grade = task("def f(): exit('Invalid')", Check(("f()",), compare_message=True))
    assert grade("def f(): print('Invalid'); exit(1)").passed
