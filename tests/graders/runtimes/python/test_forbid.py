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


@pytest.mark.parametrize(
    "start",
    [
        "def g(n: int) -> list[int]: return n\nstart: int = g(0)",
        "gc = 0\nstart = gc",
        "import sys\nstart = sys.float_info.max * 0",
        "import dataclasses\n@dataclasses.dataclass\nclass R:\n  count: int\nstart = R(0).count",
        "import collections\nstart = collections.namedtuple('R', 'count')(0).count",
        "start = Node().next",
    ],
)
def test_a_forbidden_name_may_stand_for_something_harmless(task, start):
    setup = "class Node:\n  def __init__(self): self.next = 0"
    forbid = ("int", "max", "count", "next")
    grade = task("def f(n): return n", "f(3)", forbid=forbid, setup=setup)
    assert grade(f"{start}\ndef f(n): return start + n").passed
    assert not grade(f"{start}\ndef f(n): return start + [n].count(n) * n").passed


def test_a_type_hint_does_not_hand_over_the_forbidden_thing(grade):
    assert not grade("def f(xs: sorted): return f.__annotations__['xs'](xs)").passed


@pytest.mark.parametrize(
    ("forbid", "body"),
    [
        ("for", "for i in [n]: return i"),
        ("for", "return [i for i in [n]][0]"),
        ("for", "return next(i for i in [n])"),
        ("for", "return int(f'{max({i for i in [n]})}')"),
        ("while", "while True: return n"),
        ("if", "return n if n else 0"),
        ("if", "return [i for i in [n] if i][0]"),
        ("lambda", "return (lambda: n)()"),
        ("import", "from math import floor; return floor(n)"),
        ("global", "global x; return n"),
        ("numpy.linalg.det", "import numpy as np; return round(np.linalg.det([[n]]))"),
        ("math.floor", "import math as m; return m.floor(n)"),
    ],
)
def test_a_statement_or_a_dotted_name_can_be_forbidden(task, forbid, body):
    answer = f"def f(n):\n    {body}"
    assert task("def f(n): return n", "f(3)")(answer).passed
    [check] = task("def f(n): return n", "f(3)", forbid=(forbid,))(answer).checks
    assert f"without {forbid} (line 2)" in check.describe("en")


def test_a_task_can_demand_recursion(task):
    solution = "def f(n):\n    'for a while'  # for\n    return n and n + f(n - 1)"
    assert task(solution, "f(3)", forbid=("for", "while"))(solution).passed


def test_the_usual_main_guard_is_no_forbidden_if(task):
    grade = task("def f(n): return n", "f(1)", forbid=("if",))
    assert grade("def f(n): return n\nif __name__ == '__main__':\n    print(f(1))").passed
    assert not grade("def f(n): return n\nif __name__ == '__main__':\n    if f(1): pass").passed
