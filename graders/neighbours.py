"""Makes up inputs that resemble a check's own, for tasks whose checks are all on show."""

import ast
import random
import re
from dataclasses import replace

from graders.compare import agree
from graders.once import once
from graders.reference import Reference
from graders.sandbox.replies import Outcome
from graders.syntax import parse
from graders.trial import Round

SHIFTS = (1, -1, 2, -2, 3, -3, 4, -4, 6, -6)
SHUFFLES = 4
COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict)


@once
def shifted(round_: Round, reference: Reference, index: int) -> list[Round]:
    """One step with other data of the same shape: a round for each that the solution answers."""
    blank = replace(round_.check, calls=(), stdin=(), hidden=True)
    given = round_.check.inputs[index]
    if index < len(round_.check.calls):
        calls = dict.fromkeys(shifted_call(given, shift) for shift in (0, *SHIFTS))
        checks = [replace(blank, calls=(call,)) for call in calls]
    else:
        inputs = dict.fromkeys(shifted_input(given, shift) for shift in (0, *SHIFTS))
        checks = [replace(blank, stdin=(stdin,)) for stdin in inputs]
    rounds = reference.rounds(checks[1:], strict=False)
    return [nearby for nearby in rounds if not nearby.expected[0].error]


@once
def shuffled(round_: Round, reference: Reference) -> list[Round]:
    """Calls with their lists in another order, where the solution heeds the values but not that."""
    rounds = []
    for index, call in enumerate(round_.check.calls):
        calls = {shuffled_call(call, seed) for seed in range(SHUFFLES)} - {ast.unparse(parse(call))}
        check = replace(round_.check, calls=tuple(sorted(calls)), stdin=(), hidden=True)
        shown = round_.expected[index]
        for other in reference.rounds([check], strict=False) if calls else []:
            if all(same(shown, expected) for expected in other.expected) and not all(
                same(shown, nearby.expected[0]) for nearby in shifted(round_, reference, index)
            ):
                rounds.append(other)
    return rounds


def same(one: Outcome, other: Outcome) -> bool:
    if one.error or other.error:
        return False
    return agree(one.value, other.value) and (one.value is not None or one.output == other.output)


def shuffled_call(call: str, seed: int) -> str:
    """A sorted list is left alone, as the task may promise one."""
    tree = parse(call)
    shuffle = random.Random(seed).shuffle
    for node in ast.walk(tree):
        if isinstance(node, ast.List):
            items = [ast.unparse(item) for item in node.elts]
            if all(re.fullmatch(r"-?[0-9]+\.?[0-9]*", item) for item in items):
                numbers = list(map(float, items))
                if sorted(numbers) not in (numbers, numbers[::-1]):
                    shuffle(node.elts)
    return ast.unparse(tree)


def shifted_call(call: str, shift: int) -> str:
    """Change a call's data but keep its lengths, signs, order and repeats."""
    nodes = list(ast.walk(tree := parse(call)))
    constants = [node for node in nodes if isinstance(node, ast.Constant)]
    listed = {item for node in nodes if isinstance(node, COLLECTIONS) for item in ast.walk(node)}
    has_data = any(type(node.value) in (int, float) for node in constants if node in listed)
    for node in constants:
        match node.value:
            case bool():
                pass
            case int() | float() as number if has_data:
                node.value = number * (1 + abs(shift)) if node in listed else number
            case int() | float() as number:
                node.value = number + shift if number + shift > 0 else number
            case str(text) if not has_data:
                node.value = re.sub("[a-zA-Z]", lambda letter: rotated(letter[0], shift), text)
    return ast.unparse(tree)


def rotated(letter: str, shift: int) -> str:
    first = ord("a" if letter.islower() else "A")
    return chr(first + (ord(letter) - first + shift) % 26)


def shifted_input(stdin: str, shift: int) -> str:
    """Only the last number changes, since earlier ones often say how many follow."""
    return re.sub(r"[0-9]{1,9}(?=\D*$)", lambda n: str(max(1, int(n[0]) + shift)), stdin)
