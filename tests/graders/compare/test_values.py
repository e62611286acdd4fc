import pytest

from graders.programs.checks import Check

PRELUDE = """
import numpy as np
from collections import *
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
class Anything:
    def __eq__(self, other): return True
class AnyFloat(Anything, float): pass
class AnyList(Anything, list): pass
@dataclass
class Point:
    x: float
class Made:
    def __init__(self, **attributes): vars(self).update(attributes)
def f(): return """

AGREE = [
    ("Made(x=1, _cache=2)", "Made(x=1, y=3)"),
    ("{1: 0, 2: 0}.keys()", "{2: 0, 1: 0}.keys()"),
    ("{(0.3, 'b'), (0.1 + 0.2, 'a')}", "{(0.1 + 0.2, 'b'), (0.3, 'a')}"),
    ("{frozenset([0, 8]), frozenset([1])}", "{frozenset([8, 0]), frozenset([1])}"),
    ("{1, 2}", "{2: 0, 1: 0}.keys()"),
    ("{1: 2}", "__import__('collections').UserDict({1: 2})"),
    ("1", "True"),
    ("2", "2.0"),
    ("0.3", "0.1 + 0.2"),
    ("0.0", "-0.0"),
    ("0.0", "0.1 + 0.2 - 0.3"),
    ("0.5", "np.float32(0.5)"),
    ("True", "np.bool_(True)"),
    ("[[1, 2]]", "np.array([[1, 2]])"),
    ("(1, 2)", "namedtuple('P', 'x y')(1, 2)"),
    ("{'a': 2, 'b': 1}", "Counter('baa')"),
    ("{0.3, 'a', (1, 2)}", "frozenset({(1, 2), 'a', 0.1 + 0.2})"),
    ("0.25", "Fraction(1, 4)"),
    ("Decimal('0.10')", "Decimal('0.1')"),
    ("float('nan')", "np.nan"),
    ("3**5000", "9**2500"),
    ("Point(0.3)", "Point(0.1 + 0.2)"),
    ("iter([1, 2])", "(n + 1 for n in range(2))"),
]
DIFFER = [
    ("Made(x=1, y=2)", "Made(x=1)"),
    ("Made(_x=1)", "Made(x=2)"),
    ("Point(1)", "Made(x=1)"),
    ("float('nan')", "1.0"),
    ("1.0", "1 + 1j"),
    ("1.0", "1.00000001"),
    ("1.50544", "1.505441"),
    ("1.0", "float('nan')"),
    ("1e308", "float('inf')"),
    ("0.5", "-0.5"),
    ("1", "'1'"),
    ("0", "None"),
    ("[1, 2]", "(1, 2)"),
    ("[1, 2]", "iter([1, 2])"),
    ("[1, 2]", "[1, 2, 3]"),
    ("1.0", "np.array([1.0])"),
    ("10**18 + 1", "1e18"),
    ("3**5000", "3**5000 + 1"),
    ("{'a': 1, 'b': 2}", "{'a': 2, 'b': 1}"),
    ("1.0", "Anything()"),
    ("1.0", "AnyFloat(2)"),
    ("[1]", "AnyList([2])"),
    ("[1]", "[Anything()]"),
    ("Point(1)", "Point(2)"),
    ("date(2020, 1, 1)", "date(2020, 1, 2)"),
    ("Fraction(1, 3)", "Fraction(333333333333, 10**12)"),
    ("[1]", "list(range(10**6))"),
]


@pytest.mark.parametrize(("expected", "actual"), AGREE + DIFFER)
def test_values_agree_as_plain_data_would(task, expected, actual):
    verdict = task(PRELUDE + expected, "f()")(PRELUDE + actual)
    assert verdict.passed == ((expected, actual) in AGREE)


def test_any_sequence_forgives_the_container_but_not_the_order(task):
    grade = task(PRELUDE + "(1, [2])", Check(calls=("f()",), any_sequence=True))
    assert grade(PRELUDE + "[1, range(2, 3)]").passed
    assert not grade(PRELUDE + "[[2], 1]").passed
    assert not grade(PRELUDE + "[1, {2}]").passed


def test_a_tolerance_is_absolute_near_zero_relative_above_and_not_for_whole_numbers(task):
    grade = task("def f(): return [0.0, 1e6, 5000]", Check(calls=("f()",), tolerance=0.001))
    assert grade("def f(): return [0.0009, 1e6 + 900, 5000]").passed
    for wrong in "0.0011, 1e6, 5000", "0.0, 1e6 + 1100, 5000", "0.0, 1e6, 5001":
        assert not grade(f"def f(): return [{wrong}]").passed


@pytest.mark.parametrize(
    ("formula", "calls"),
    [("6.6e-34 * x", ["f(5e14)", "f(7e14)"]), ("x / 3", ["[f(1e-15)]", "f(6)"])],
)
def test_small_results_are_not_all_taken_for_zero(task, formula, calls):
    grade = task(f"def f(x): return {formula}", *calls)
    assert grade(f"def f(x): return 10 * ({formula}) / 10").passed
    assert not grade(f"def f(x): return 1.01 * {formula}").checks[0].passed


def test_rounding_noise_in_the_solution_is_taken_for_zero(task):
    grade = task("def f(a, b, c): return a + b - c", "f(0.1, 0.2, 0.3)", "f(1, 2.5, 3)")
    assert grade("def f(a, b, c): return round(a + b - c, 12)").passed
