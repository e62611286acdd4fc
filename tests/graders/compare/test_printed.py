import pytest

from graders.programs.checks import Check
from graders.sandbox.replies import Outcome

STRICT = Check(stdin=("",))
LOOSE = Check(stdin=("",), loose=True, synonyms=(("→", "->"), ("big one", "großer")))
TABLE = "size 1 → 0.20, small\nsize 2 → -0.50, big one\n"


def accepts(check, expected, actual):
    return check.accepts(Outcome(output=expected), Outcome(output=actual))


@pytest.mark.parametrize(
    ("expected", "actual", "same"),
    [
        ("a\nb\n", "a  \r\nb\r\n\r\n", True),
        ("mean: 0.00", "mean: -0.00", True),
        ("mean: 2.50", "mean: 2.5", True),
        ("0.30000000000000004", "0.3", True),
        ("[0.5, 1]", "[np.float64(0.5), np.int64(1)]", True),
        ("1e-05", "0.00001", True),
        ("größer", "gro\u0308ßer", True),
        ("1", "1,0", False),
        ("mean: 0.5", "mean: -0.5", False),
        ("mean: 0.52", "mean: 0.521", False),
        ("mean: 0.5", "mean: nan", False),
        ("1 2", "12", False),
        ("1,2", "1.2", False),
        ("09:05", "9:5", False),
        ("101", "0101", False),
        ("3-2", "3+2", False),
        (" *\n***", "*\n***", False),
        ("yes", "Yes", False),
        ("yes", "yes\nno", False),
        ("a\n\nb", "a\nb", False),
        ("1" * 400, "1" * 399 + "2", False),
    ],
)
def test_output_is_compared_as_text_with_numbers_in_it(expected, actual, same):
    assert accepts(STRICT, expected, actual) == same


def test_a_check_can_widen_or_close_the_room_for_printed_numbers():
    assert accepts(Check(tolerance=0.01), "mean: 0.52", "mean: 0.521")
    assert not accepts(Check(exact=True), "mean: 2.50", "mean: 2.5")


@pytest.mark.parametrize(
    ("actual", "same"),
    [
        ("SIZE 1->0,2,small\n  size 2  →  −0,50 , Großer", True),
        ("epoch 1: loss 0.7\n" * 5000 + TABLE + "done", True),
        ("Size of things\n" + TABLE + "size 3 → 0.90, big one", True),
        (TABLE * 2, True),
        (TABLE + "size 2 → -0.50, small", False),
        ("size 1 → 0.30, small\n" + TABLE, False),
        (TABLE.replace("-0.50", "0.50"), False),
        ("\n".join(reversed(TABLE.splitlines())), False),
        (TABLE.splitlines()[0], False),
        ("", False),
    ],
    ids=range(10),
)
def test_loose_output_may_add_lines_but_not_contradict_itself(actual, same):
    assert accepts(LOOSE, TABLE, actual) == same


@pytest.mark.parametrize("line", ["total: {}", "{}", "There are {} apples"])
def test_printing_every_guess_does_not_pass(line):
    guesses = "\n".join(map(line.format, range(9)))
    assert accepts(LOOSE, line.format(5), f"Hello\n{line.format(5)}")
    assert not accepts(LOOSE, line.format(5), guesses)
