import pytest

BY_HAND = """
    out = []
    for x in xs:
        out.insert(sum(y < x for y in out), x)
    return out
"""


@pytest.fixture(scope="module")
def grade(task):
    return task(f"def f(xs):{BY_HAND}", "f([3, 1, 2])", forbid=("sorted", "sort", "heapq"))


@pytest.mark.parametrize(
    "answer",
    [
        f"def sorted(xs):{BY_HAND}\ndef f(xs): return sorted(xs)",
        f"def sort(xs):{BY_HAND}\nf = sort",
        f"class S:\n  def sort(self, xs):{BY_HAND}\ndef f(xs): return S().sort(xs)",
        f"def g(xs):{BY_HAND}\ndef f(xs):\n    sorted = g(xs)  # no sort()\n    return sorted",
        f"def f(xs):\n    'not sorted(), nor heapq'\n    getattr(xs, 'copy')(){BY_HAND}",
        f"import statistics, random\nstatistics.median([1, 2])\ndef f(xs):{BY_HAND}",
    ],
    ids=range(6),
)
def test_a_learners_own_name_is_fine(grade, answer):
    assert grade(answer).passed


@pytest.mark.parametrize(
    "answer",
    [
        "def f(xs): return sorted(xs)",
        "f = sorted",
        "def f(xs): xs.sort(); return xs",
        "def f(xs): list.sort(xs); return xs",
        "import numpy\ndef f(xs): return numpy.sort(xs)",
        "from numpy import sort as f",
        "from numpy import *\ndef f(xs): return sort(xs)",
        "import heapq as h\ndef f(xs): return h.nsmallest(9, xs)",
        "from heapq import nsmallest\ndef f(xs): return nsmallest(9, xs)",
        "import _heapq\ndef f(xs): _heapq.heapify(xs); return [_heapq.heappop(xs) for _ in xs[:]]",
        "def f(xs): return __import__('hea' + 'pq').nsmallest(9, xs)",
        "from builtins import sorted as f",
        "def f(xs): return eval('sor' + 'ted')(xs)",
        "def f(xs): getattr(xs, 'so' + 'rt')(); return xs",
        "def f(xs): getattr(xs, 'sort')(); return xs",
        "def f(xs): list.__dict__['sort'](xs); return xs",
        "import operator\ndef f(xs): operator.methodcaller('sort')(xs); return xs",
        "def sort(): pass\ndef f(xs): xs.sort(); return xs",
        "class C:\n    def sort(self): pass\ndef f(xs): xs.sort(); return xs",
        "import numpy\nclass C:\n    def sort(self): pass\ndef f(xs): return numpy.sort(xs)",
        "def g(sorted): pass\ndef f(xs): return sorted(xs)",
        "f = sorted\ndef sorted(): pass",
        "def f(xs): return ｓorted(xs)",
    ],
)
def test_the_forbidden_thing_is_found_under_any_name(grade, answer):
    assert grade(answer).score == 0


def test_feedback_names_the_forbidden_thing_and_its_line(grade):
    [check] = grade("def f(xs):\n    return sorted(xs)").checks
    assert (check.line, check.describe("en")) == (
        2,
        "This task is to be solved without sorted (line 2).",
    )
