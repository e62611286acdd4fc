import string

import pytest

from graders.messages import MESSAGES
from graders.programs.checks import Check
from graders.programs.mistakes import WrongAnswer
from graders.text import LANGUAGES
from graders.verdict import Mistake

MEAN = "def mean(xs):\n    return sum(xs) / len(xs)"
LISTS = "def call(rng): return f'mean({[rng.randint(-9, 9) for _ in range(rng.randint(1, 9))]})'"


def said(verdict, language="en"):
    return "\n".join(check.describe(language) for check in verdict.checks)


@pytest.fixture(scope="module")
def grade(task):
    return task(MEAN, "mean([1, 2, 6])", "mean([4, 8])", time_limit=0.2)


def test_a_failure_shows_the_call_and_both_values(grade):
    verdict = grade("def mean(xs): return xs[1]")
    assert "Call: mean([1, 2, 6])\nExpected: 3.0\nYours: 2" in said(verdict)
    assert "Aufruf: mean([1, 2, 6])\nErwartet: 3.0\nBei dir: 2" in said(verdict, "de")


def test_a_traceback_has_the_learners_lines_and_no_others(grade):
    verdict = grade("import statistics\ndef mean(xs):\n    return statistics.mean([])")
    assert verdict.checks[0].line == 3
    assert verdict.checks[0].traceback == (
        "line 3, in mean\n    return statistics.mean([])\n"
        "StatisticsError: mean requires at least one data point"
    )


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("def Maen(xs): return 1", "does not define mean, but it has Maen"),
        ("def mean(xs): print(sum(xs) / len(xs))", "prints but returns nothing"),
        ("def mean(xs): sum(xs)", "Is a return missing"),
        ("rate = 0,5\ndef mean(xs): return 1.5 * rate", "Line 1 has 0,5"),
        ("def mean(xs): return float(0,5)", "Write decimals with a point: 0.5"),
        ("def mean(xs):\n    n = 0\n    while xs:\n        n += 1\n        n -= 1", "at line 3"),
        ("def mean(xs):\n    total = 1\n    return totl", "Did you mean total?"),
        ("def mean(xs): return error", "Define or import it first"),
        ("def mean(xs): raise Valueerror", "Did you mean ValueError?"),
        ("def mean(xs)\n    return 1", "cannot read this line"),
        ("def mean(xs):\nreturn 1", "indentation"),
        ("print(“hi”)", "straight quotes"),
        ("def mean(): return 1", "parameters of mean"),
        ("def mean(xs): return mean(xs)", "keeps calling itself"),
        ("def mean(xs): return sum(xs) / len(xs) + 1e-6", "close, but not close enough"),
        ("import math, numpy\ndef mean(xs): return math.exp(numpy.array(xs))", "np.exp"),
        ("def mean(xs): return xs / 3", "whole list"),
        ("def mean(xs): return 'n = ' + 3", "Text and a number"),
        ("def mean(xs): return mean * 2", "brackets that call it"),
        ("class M:\n    def of(xs): pass\nmean = M().of", "first parameter is self"),
        ("class mean:\n    def _init_(self, xs): pass", "two underscores"),
        ("import flask", "Importing flask is not allowed"),
        ("1 / 0\ndef mean(xs): pass", "never gets as far as defining mean"),
        ("def mean(xs): return str(sum(xs) / len(xs))", "text that looks like the result"),
        ("def mean(xs): return xs.pop", "brackets that call it"),
        ("def mean(xs): return sum(xs) ** 0,5", "decimal written with a comma"),
        ("def mean(xs):\n\xa0   return 1", "invisible character"),
        ("def mean(xs, seen=[]):\n    seen += xs\n    return sum(seen) / len(seen)", "outlasts"),
    ],
)
def test_beginners_errors_are_put_in_plain_words(grade, answer, words):
    assert words in said(grade(answer))


def test_one_cause_gives_one_message(grade):
    assert said(grade("def mean(xs): return 1 / 0")).count("ZeroDivisionError") == 1


def test_a_small_failing_input_is_found_where_only_hidden_checks_fail(task):
    verdict = task(MEAN, "mean([1, 2, 6])", inputs=LISTS)(
        "def mean(xs): return abs(sum(xs)) / len(xs)"
    )
    example = verdict.checks[-1].example
    assert len(example.call) == len("mean([-1])")
    assert float(example.expected) == -float(example.actual)


def test_special_casing_each_input_that_feedback_shows_never_passes(task):
    grade = task(MEAN, "mean([1, 2, 6])", inputs=LISTS)
    known = {}
    while True:
        verdict = grade(f"def mean(xs): return {known}.get(f'mean({{xs}})', 0)")
        assert not verdict.passed
        examples = [check.example for check in verdict.checks if check.example]
        if not examples:
            break
        known |= {example.call: float(example.expected) for example in examples}
    assert len(known) > 20


def test_a_mistake_is_recognised_by_behaviour(task):
    total, first = Mistake("total", {}, {}), Mistake("first", {}, {})
    mistakes = (
        WrongAnswer(first, "def mean(xs): return xs[0]"),
        WrongAnswer(total, "def mean(xs): return sum(xs)"),
    )
    grade = task(MEAN, "mean([1, 2, 6])", "mean([4, 8])", mistakes=mistakes)
    assert grade("import numpy\nmean = numpy.sum").mistake == total
    assert grade("def mean(xs): return 9").mistake is None
    assert grade(MEAN).mistake is None


def test_wrong_programs_that_behave_alike_are_marked_alike(grade):
    ways = ["max(xs)", "float(sorted(xs)[-1])", "min(xs)"]
    one, same, other = (grade(f"def mean(xs): return {way}").behaviour for way in ways)
    assert one == same != other


def test_every_message_is_in_every_language_with_the_same_fields():
    for key, text in MESSAGES.items():
        assert tuple(text) == LANGUAGES, key
        english, german = (
            {p[1] for p in string.Formatter().parse(t)} - {None} for t in text.values()
        )
        assert english == german, key


def test_an_ordinary_case_is_shown_before_one_that_should_raise(task):
    grade = task("def f(xs): return max(xs)", Check(calls=("f([])", "f([1, 2])")))
    assert grade("def f(xs): print(xs[-1])").checks[0].example.call == "f([1, 2])"


def test_two_arguments_are_not_taken_for_a_decimal_comma(task):
    [check] = task("def f(): return 'top 6'", "f()")("def f(): return 'top ' + max(1,6)").checks
    assert "1.6" not in check.describe("en")


def test_a_call_that_fails_on_its_own_is_not_blamed_on_earlier_ones(grade):
    assert "outlasts" not in said(grade("def mean(xs): return sum(xs) / 3"))


def test_too_little_output_is_told_from_none(task):
    grade = task("print('a')\nprint('b')", Check(stdin=("",)))
    assert "prints nothing" in said(grade("def main(): print('a')"))
    assert "right so far" in said(grade("print('a')"))


def test_an_address_in_memory_is_never_shown(grade):
    assert "Yours: '<object object>'" in said(grade("def mean(xs): return str(object())"))


def test_a_failing_input_is_found_though_all_short_ones_pass(task):
    verdict = task(MEAN, "mean([1, 2, 6])", inputs=LISTS)("mean = lambda xs: sum(xs[:6]) / len(xs)")
    assert verdict.checks[-1].example.call.count(",") >= 6
