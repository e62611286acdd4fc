"""Puts a call's lists in another order, where the task cannot have promised the one they had."""

import ast
import random
import re
from dataclasses import replace
from itertools import pairwise

from graders.once import once
from graders.programs.neighbours import same, shown_in
from graders.programs.reference import Reference
from graders.programs.trial import Round
from graders.syntax import parse

SHUFFLES = 4
BEYOND_CHANCE = 5  # a shorter list has some shape whatever its order


@once
def shuffled(round_: Round, reference: Reference) -> list[Round]:
    """Calls with their lists in another order, where the solution heeds the values but not that."""
    if promises_a_shape(reference):
        return []
    rounds = []
    for call, shown in zip(round_.check.calls, shown_in(round_, reference), strict=False):
        calls = {shuffled_call(call, seed) for seed in range(SHUFFLES)} - {ast.unparse(parse(call))}
        check = replace(round_.check, calls=tuple(sorted(calls)), stdin=(), hidden=True)
        for other in reference.rounds([check], strict=False) if calls else []:
            if all(same(shown.answer, expected) for expected in other.expected) and not all(
                same(shown.answer, nearby.expected[0]) for nearby in shown.neighbours()
            ):
                rounds.append(other)
    return rounds


def shuffled_call(call: str, seed: int) -> str:
    """A sorted list is left alone, as the task may promise one."""
    tree = parse(call)
    shuffle = random.Random(seed).shuffle
    for node in ast.walk(tree):
        numbers = numbers_in(node)
        if isinstance(node, ast.List) and sorted(numbers) not in (numbers, numbers[::-1]):
            shuffle(node.elts)
    return ast.unparse(tree)


def promises_a_shape(reference: Reference) -> bool:
    """Whether the task's lists all have one shape, on which a right program may then rely."""
    nodes = (n for check in reference.checks for call in check.calls for n in ast.walk(parse(call)))
    lists = [numbers for node in nodes if (numbers := numbers_in(node))]
    is_beyond_chance = any(len(numbers) >= BEYOND_CHANCE for numbers in lists)
    return is_beyond_chance and bool(set.intersection(*map(shapes, lists)))


def shapes(numbers: list[float]) -> set[str]:
    rises = [a < b for a, b in pairwise(numbers) if a != b]
    families = [(numbers[(i - 1) // 2], numbers[i]) for i in range(1, len(numbers))]
    holds = {
        "sorted, then rotated": sum(a > b for a, b in pairwise([*numbers, numbers[0]])) <= 1,
        "mountain": rises == sorted(rises, reverse=True),
        "valley": rises == sorted(rises),
        "min-heap": all(parent <= child for parent, child in families),
        "max-heap": all(parent >= child for parent, child in families),
    }
    return {shape for shape in holds if holds[shape]}


def numbers_in(node: ast.AST) -> list[float]:
    """The items, if this is a list of numbers."""
    items = [ast.unparse(item) for item in node.elts] if isinstance(node, ast.List) else []
    are_numbers = all(re.fullmatch(r"-?[0-9]+\.?[0-9]*", item) for item in items)
    return list(map(float, items)) if are_numbers else []
