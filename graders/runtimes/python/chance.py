"""Rewrites a program so that what Python leaves to chance turns out otherwise."""

import ast
import random

from graders.runtimes.python.calls import words
from graders.runtimes.python.forbid import name_of
from graders.runtimes.python.syntax import parse

STREAMS = 8  # of random numbers; with one, a die would show the same number too often
# These go through their arguments in order.
ORDERED = {"list", "tuple", "iter", "enumerate", "zip", "map", "filter", "sorted", "min", "max"}
ORDERED |= {"join", "extend", "fromkeys", "deque", "reduce", "chain", "islice", "accumulate"}
ORDERED |= {"combinations", "permutations", "product", "dict", "Counter", "groupby"}
ORDERED |= {"str", "repr", "format"}
DRAWS = {*random.__all__, "secrets", "rng", "default_rng", "integers", "normal", "permutation"}
SETS = """
def _backwards(items):
    return _Reversed([*items][::-1]) if isinstance(items, (set, frozenset)) and items else items
class _Reversed(list):
    def __repr__(self):
        return "{%s}" % super().__repr__()[1:-1]
def _pop(items):
    if isinstance(items, set) and items:
        items.remove(last := [*items][-1])
        return last
    return items.pop()
"""
RANDOM = """
import random as _random, numpy.random as _numpy
def _shifted(seed, shift):
    def other(*given, **named):
        return seed(*given[:shift], hash(repr([{stream}, given[shift:], named])) % 2**32)
    return other
_random.Random.seed = _shifted(_random.Random.seed, 1)
_random.seed = _shifted(_random.seed, 0)
_numpy.seed, _numpy.default_rng = _shifted(_numpy.seed, 0), _shifted(_numpy.default_rng, 0)
class _State(_numpy.RandomState):
    __init__ = _shifted(_numpy.RandomState.__init__, 1)
_numpy.RandomState = _State
_random.seed(), _numpy.seed()
"""


def with_sets_reversed(source: str) -> list[str]:
    """The program, going through each set in the other direction."""
    tree = parse(source)
    for node in list(ast.walk(tree)):
        match node:
            case ast.For() | ast.comprehension():
                node.iter = backwards(node.iter)
            case (
                ast.Starred(ctx=ast.Load())
                | ast.YieldFrom()
                | ast.Assign([ast.Tuple()])
                | ast.FormattedValue()
                | ast.AugAssign(op=ast.Add())
            ):
                node.value = backwards(node.value)
            case ast.BinOp(op=ast.Mod()):
                node.right = backwards(node.right)
            case ast.Call(ast.Attribute(owner, "pop"), [], []):
                node.func, node.args = ast.Name("_pop"), [owner]
            case ast.Call(function, arguments) if name_of(function) in ORDERED:
                node.args = [*map(backwards, arguments)]
    return [with_prelude(SETS, tree)]


def backwards(node: ast.expr) -> ast.expr:
    return node if isinstance(node, ast.Starred) else ast.Call(ast.Name("_backwards"), [node], [])


def with_other_random_numbers(source: str) -> list[str]:
    """The program with other numbers drawn, whatever seed it sets."""
    code = [node for node in parse(source).body if not isinstance(node, ast.Import)]
    streams = range(STREAMS if words(ast.unparse(ast.Module(code, []))) & DRAWS else 0)
    return [with_prelude(RANDOM.format(stream=stream), parse(source)) for stream in streams]


def with_prelude(prelude: str, tree: ast.Module) -> str:
    future = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    rest = [node for node in tree.body if node not in future]
    return ast.unparse(ast.Module([*future, *parse(prelude).body, *rest], []))
