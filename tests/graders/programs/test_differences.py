"""Feedback shows what differs, also where that is hard to see."""

import pytest

from graders.programs.checks import Check

RUN = Check(stdin=("x",))


def printing(text):
    return f"print({text!r})"


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("\n \na\n\nb\nc\n\n", ""),
        ("a\n\nb\n\nc", "an empty line where this line should be.\nInput: x\nExpected: c"),
        ("a\nb\nc", "where an empty line should be.\nInput: x\nYours: b"),
        ("a\n\nb\nc\n\nd", "a line too many.\nInput: x\nYours: d"),
    ],
)
def test_empty_lines_count_only_between_others_and_are_named(task, output, words):
    verdict = task(printing("\na\n\nb\nc"), RUN)(printing(output))
    assert verdict.passed == (not words) and words in verdict.checks[0].describe("en")


@pytest.mark.parametrize("form", ["'{}'", "['{}']", "{{'{}': 1, 'Ko': 2}}", "print('{}')"])
def test_letters_compare_in_composed_form(task, form):
    one, other = (f"def f(): return {form.format(text)}" for text in ("Käse", "Ka\u0308se"))
    assert task(one, "f()")(other).passed and task(other, "f()")(one).passed


@pytest.mark.parametrize(
    ("ours", "theirs", "expected", "actual"),
    [
        (r"print('a b')", r"print('a\xa0b')", "a␣b", r"a\xa0b"),
        (r"print('a b')", r"print('a\tb')", "a␣b", r"a\tb"),
        (r"print('a b')", r"print(' a  b')", "a␣b", "␣a␣␣b"),
        (r"print('ab')", r"print('a\u200bb')", "ab", r"a\u200bb"),
        (r"print('a-b')", r"print('a\u2010b')", "a-b", "a‐⟨U+2010⟩b"),
        (r"'pa'", r"'p\u0430'", "'pa'", "'pа⟨U+0430⟩'"),
        ("'x' * 500 + 'a'", "'x' * 500 + 'b'", f"…{'x' * 40}a'", f"…{'x' * 40}b'"),
        ("print('x' * 500 + 'a')", "print('x' * 500)", f"…{'x' * 40}a", f"…{'x' * 40}"),
        ("[0] * 600 + [1]", "[0] * 600 + [2]", "[600] 1", "[600] 2"),
        ("[0] * 600", "[0] * 601", "[600] (nothing)", "[600] 0"),
        ("0.1 + 0.2", "0.3", "0.30000000000000004", "0.3"),
        ("print(5)", "print(5) or 5", "None", "5"),
    ],
)
def test_expected_and_yours_never_look_the_same(task, ours, theirs, expected, actual):
    grade = task(f"def f(): return {ours}", Check(("f()",), tolerance=0))
    example = grade(f"def f(): return {theirs}").checks[0].example
    assert (example.expected, example.actual) == (expected, actual)


def test_an_exceptions_message_is_compared_where_the_check_says_so(task):
    def raising(error):
        return f"def f(): raise {error}"

    solution = raising("ValueError('no values')")
    assert task(solution, "f()")(raising("ValueError('other')")).passed
    grade = task(solution, Check(("f()",), compare_message=True))
    assert grade(solution).passed and not grade(raising("TypeError('no values')")).passed
    [check] = grade(raising("ValueError('other')")).checks
    assert (check.example.expected, check.example.actual) == ("no values", "other")
    assert "its message differs" in check.describe("en") and not grade(raising("ValueError")).passed


FLOOD = "for i in range(30_000): print('epoch', i)\n"


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        (f"{FLOOD}print('sum 3'); print('end')", True),
        (f"{FLOOD}print('Sum 3')\n{FLOOD}print('end')\n{FLOOD}input()", True),
        (f"{FLOOD}print('sum 4')\n{FLOOD}print('sum 3'); print('end')", False),
        (FLOOD, False),
    ],
)
def test_the_lines_that_matter_are_found_in_a_flood_of_others(task, answer, right):
    grade = task("print('sum 3'); print('end')", Check(stdin=("x",), loose=True))
    assert grade(answer).passed == right


def test_a_flood_after_the_right_lines_is_wrong_unless_it_is_blank(task):
    grade, blank = task("print('a')", RUN), "print('\\n' * 50_000)\n"
    assert grade(f"{blank}print('a')\n{blank}").passed
    assert not grade(f"print('a')\n{blank}print('b')").passed


def test_one_huge_line_is_not_taken_for_no_output(task):
    verdict = task("print('sum 1')", Check(stdin=("a",), loose=True))("print('x' * 100_000)")
    assert not verdict.passed and "prints nothing" not in verdict.checks[0].describe("en")
