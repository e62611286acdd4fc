"""Catches a program that relies on where the values happen to stand in an example's list.

Lists are reversed and not shuffled, since that keeps most shapes that a task may promise.
"""

import ast
import re
from itertools import pairwise

from graders.once import once
from graders.programs.fitted.neighbours import Shown, same, shown_in
from graders.programs.reference import Reference
from graders.programs.trial import Round, Trial
from graders.syntax import parse

LONG_LIST = 5  # a shorter one has some shape whatever its order


def is_order_bound(reference: Reference, trial: Trial, rounds: list[Round]) -> bool:
    if any(round_.check.hidden for round_ in rounds) or promises_a_direction(reference):
        return False
    shown = (example for round_ in rounds for example in shown_in(round_, reference))
    return not all(trial.passes(other) for example in shown for other in mirrored(example))


@once
def mirrored(example: Shown) -> list[Round]:
    """The call with a list reversed, if the solution heeds its values but not their order."""
    if not example.is_call:
        return []
    tree = parse(example.text)
    for node in ast.walk(tree):
        numbers = numbers_in(node)
        if isinstance(node, ast.List) and sorted(numbers) not in (numbers, numbers[::-1]):
            node.elts.reverse()
            break
    return [
        round_
        for round_ in example.variations([ast.unparse(tree)])
        if same(example.answer, round_.expected[0])
        and not all(same(example.answer, nearby.expected[0]) for nearby in example.neighbours())
    ]


@once
def promises_a_direction(reference: Reference) -> bool:
    """Whether the task's lists all have one shape that reversing would spoil."""
    nodes = (node for check in reference.checks for node in check.nodes)
    lists = [numbers for node in nodes if (numbers := numbers_in(node))]
    has_long_list = any(len(numbers) >= LONG_LIST for numbers in lists)
    return has_long_list and bool(set.intersection(*map(shapes, lists)))


def shapes(numbers: list[float]) -> set[str]:
    families = [(numbers[(i - 1) // 2], numbers[i]) for i in range(1, len(numbers))]
    holds = {
        "sorted, then rotated": sum(a > b for a, b in pairwise([*numbers, numbers[0]])) <= 1,
        "min-heap": all(parent <= child for parent, child in families),
        "max-heap": all(parent >= child for parent, child in families),
    }
    return {shape for shape in holds if holds[shape]}


def numbers_in(node: ast.AST) -> list[float]:
    """The items, if this is a list of numbers."""
    items = [ast.unparse(item) for item in node.elts] if isinstance(node, ast.List) else []
    are_numbers = all(re.fullmatch(r"-?[0-9]+\.?[0-9]*", item) for item in items)
    return list(map(float, items)) if are_numbers else []
