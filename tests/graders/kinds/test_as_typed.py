"""An answer counts however a keyboard, or a person, spells it."""

import sys
import unicodedata

import pytest

from exercises.loader import load_task

DASHES = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) == "Pd"]


@pytest.fixture
def load(tmp_path):
    def load(toml, listing=""):
        (tmp_path / "task.toml").write_text(toml, encoding="utf-8")
        (tmp_path / "listing.py").write_text(listing, encoding="utf-8")
        return load_task(tmp_path).question

    return load


def test_any_minus_or_dash_is_a_minus(load):
    question = load('kind = "number"\nanswer = -0.025')
    for dash in [*DASHES, *"−⁻➖"]:
        assert question.grade(f"{dash}2.5e{dash}2", None).passed, ascii(dash)


@pytest.mark.parametrize(
    "typed", ["1234.567 89", "1 234,567\u200989", "1'234.567'89", "1,234.567 89", "1_234.56789"]
)
def test_digits_may_be_grouped_on_both_sides_of_the_point(load, typed):
    assert load('kind = "number"\nanswer = 1234.56789').grade(typed, None).passed


@pytest.mark.parametrize("typed", ["1.5 3", "1 2", "1" * 5000])
def test_two_numbers_are_not_read_as_one(load, typed):
    assert not load('kind = "number"\nanswer = 1').grade(typed, None).counts


@pytest.mark.parametrize(
    "number", [10**15, 2**60, -(2**64), 3**200, 7**2000], ids=lambda n: len(str(n))
)
@pytest.mark.parametrize("keys", ["answer = {0}", "answer = {0}.0", "at_least = {0}\nup_to = {0}"])
def test_whole_numbers_compare_exactly_at_any_size(load, number, keys):
    question = load(f'kind = "number"\n{keys.format(number)}')
    passed = [question.grade(str(number + off), None).passed for off in (-1, 0, 1)]
    assert passed == [False, True, False]
    assert question.key(None) == str(number)


def test_a_fraction_passes_for_its_float(load):
    assert load(f'kind = "number"\nanswer = {1 / 3}').grade("1/3", None).passed


@pytest.mark.parametrize(
    ("key", "typed", "right"),
    [
        ('"i < n"', "i<n", True),
        ('"i<n"', " i  <  n", True),
        ('"f(a, b)"', "f( a,b )", True),
        ('"5 kg"', "5kg", True),
        ('{ like = "i < *" }', "i<len(xs)", True),
        ('{ like = "not *" }', "not(x)", True),
        ('{ like = "not *" }', "nothing", False),
        ('"is not"', "isnot", False),
        ('"1 2"', "12", False),
        ("\"' '.join(xs)\"", "''.join(xs)", False),
        ("\"' '.join(xs)\"", "‘ ’ . join( xs )", True),
        ("'f(\"a, b\")'", 'f("a,b")', False),
        ("{ like = 'f(\"a, *\")' }", 'f( "a, b c" )', True),
        ('{ like = "*for loop*" }', 'a "for loop"', True),
    ],
)
def test_spaces_count_only_between_words_and_in_quotes(load, key, typed, right):
    assert load(f'kind = "short-answer"\nanswer = {key}').grade(typed, None).passed == right
    gaps = load(f'kind = "gaps"\ntext = "{{#1}}"\n[[gap]]\nanswer = {key}')
    assert gaps.grade(typed, None).passed == right


BUG = 'kind = "find-bug"\nline = 2\nsolution = "{}"\n[[check]]\ncalls = "x"'


@pytest.mark.parametrize("typed", ["2: x = 0", "2: 2: x = 0", "2: 2 :x = 0", "2: Zeile 2: x = 0"])
def test_a_repair_may_begin_with_its_lines_number(load, sandbox, typed):
    assert load(BUG.format("x = 0"), "y = 1\nx = 1\n").grade(typed, sandbox).passed


def test_two_different_line_numbers_are_no_try(load, sandbox):
    assert not load(BUG.format("x = 0"), "y = 1\nx = 1\n").grade("1: 2: x = 0", sandbox).counts


@pytest.mark.parametrize("typed", ["2: 7: 0,", "2: 2: 7: 0,"])
def test_a_number_that_belongs_to_the_line_stays(load, sandbox, typed):
    assert load(BUG.format("7: 0,"), "x = {\n    2: 1,\n}\n").grade(typed, sandbox).passed
