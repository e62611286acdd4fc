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
