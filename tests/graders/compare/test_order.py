"""An order that Python does not define, or that the author leaves open, decides no verdict."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.compare.printed import Leeway, difference
from graders.compare.sets import with_sorted_sets
from graders.kinds.predict import Predict
from graders.programs.checks import Check


@pytest.mark.parametrize(
    ("expected", "actual", "same"),
    [
        ("{0, 8, 16}", "{8, 0, 16}", True),
        ("It's {'a, b', 'c:'} and {1, 2}", "It's {'c:', 'a, b'} and {2, 1}", True),
        ("{'k': {(1, 2), (3, 4)}}", "{'k': {(3, 4), (1, 2)}}", True),
        ("{frozenset({1, 9}), frozenset({2})}", "{frozenset({2}), frozenset({9, 1})}", True),
        ("{0.3, 0.2}", "{0.2, 0.30000000000000004}", True),
        ("{(1, 2), (3, 4)}", "{(2, 1), (3, 4)}", False),
        ("{0, 8, 16}", "{0, 8}", False),
        ("{1: 2, 3: 4}", "{3: 4, 1: 2}", False),
        ("[1, 2]", "[2, 1]", False),
        ("{1, 2", "{2, 1", False),
    ],
)
def test_printed_sets_compare_as_sets(expected, actual, same):
    assert (difference(expected, actual, Leeway()) is None) == same


@given(st.text("{}[](),:'\" a1\\", max_size=30))
def test_sorting_sets_loses_no_character(text):
    assert sorted(with_sorted_sets(text)) == sorted(text)


def test_a_predicted_set_may_be_typed_in_any_order(sandbox):
    question = Predict("print({0, 8, 16}, {'b', 'a'})")
    assert question.grade('{16,8,0} {"a", "b"}', sandbox).passed
    assert not question.grade("{16, 8} {'a', 'b'}", sandbox).passed


@pytest.mark.parametrize(
    ("value", "right"),
    [
        ("[(2, 1), 0.1 + 0.2, 'a', 'a']", True),
        ("[(1, 2), 0.3, 'a', 'a']", False),
        ("[(2, 1), 0.3, 'a']", False),
        ("((2, 1), 0.3, 'a', 'a')", False),
    ],
)
def test_a_results_items_may_come_in_any_order(task, value, right):
    grade = task("x = ['a', 0.3, 'a', (2, 1)]", Check(("x",), any_order=True))
    assert grade(f"x = {value}").passed == right


@pytest.mark.parametrize("loose", [False, True])
@pytest.mark.parametrize(
    ("lines", "wrong"),
    [
        (["b 2", "gut 1.50", "b 2"], None),
        (["b 2", "good 1.5"], "b 2"),
        (["b 2", "b 2", "good 7"], "good 1.5"),
    ],
)
def test_printed_lines_may_come_in_any_order(task, lines, wrong, loose):
    check = Check(stdin=("x",), any_order=True, loose=loose, synonyms=(("good", "gut"),))
    [result] = task("print('good 1.5\\nb 2\\nb 2')", check)(f"print(*{lines}, sep='\\n')").checks
    assert result.passed == (not wrong) and (not wrong or result.example.expected == wrong)


@pytest.mark.parametrize(
    ("solution", "is_set"),
    [
        ("print('is {1, 2}')", False),
        ("print('is {' + '1, 2' + '}')", False),
        ("print(f'is {{{1}, {2}}}')", False),
        ("'As in {1, 2}.'\nprint('{} {!r}'.format('is', {1, 2}))", True),
        ("print(f'is { {1, 2} }')", True),
    ],
)
def test_braces_that_the_solution_writes_itself_are_no_set(task, sandbox, solution, is_set):
    assert task(solution, Check(stdin=("a",)))("print('is {2, 1}')").passed == is_set
    assert Predict(solution).grade("is {2, 1}", sandbox).passed == is_set
