"""Makes up inputs that resemble a check's own, to tell a general program from a fitted one."""

import ast
import re
from dataclasses import replace

from graders.compare import agree
from graders.once import once
from graders.programs.reference import Reference
from graders.programs.trial import Round
from graders.sandbox.replies import Outcome
from graders.syntax import parse
from graders.values import show

SHIFTS = (1, -1, 2, -2, 3, -3, 4, -4, 6, -6)
COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict)
FAMILIAR = 8
WHOLE_NUMBER = re.compile(r"\b(?:0|[1-9][0-9]{0,8})\b")
LAST_NUMBER = re.compile(r"[0-9]{1,9}(?=\D*$)")


@once
def shifted(round_: Round, reference: Reference, index: int) -> list[Round]:
    """One step with other data of the same shape."""
    given, shifts = round_.check.inputs[index], (0, *SHIFTS)
    if index < len(round_.check.calls):
        any_word = not has_vocabulary(reference)
        texts = [shifted_call(given, shift, any_word) for shift in shifts]
    else:
        texts = [shifted_input(given, shift) for shift in shifts]
    return answered([text for text in texts if text != texts[0]], round_, reference, index)


def familiar(round_: Round, reference: Reference, index: int, source: str) -> list[Round]:
    """One step with words and numbers that a program spells, and that no example has shown it."""
    examples = [text for check in reference.checks if not check.hidden for text in check.inputs]
    examples += [f"{show(expected.value)} {expected.output}" for expected in round_.expected]
    shown = set(re.findall(r"\w+", " ".join(examples)))
    numbers = sorted(set(WHOLE_NUMBER.findall(source)) - shown)[:FAMILIAR]
    words = sorted(words_in(source) - shown)[:FAMILIAR]
    given = round_.check.inputs[index]
    if index >= len(round_.check.calls):
        return answered([LAST_NUMBER.sub(n, given) for n in numbers], round_, reference, index)
    given = ast.unparse(tree := parse(given))
    texts = [given.replace(repr(old), repr(new), 1) for old in words_in(given) for new in words]
    if not any(isinstance(node, COLLECTIONS) for node in ast.walk(tree)):
        places = list(WHOLE_NUMBER.finditer(given))[:FAMILIAR]
        texts += [
            given[: old.start()] + new + given[old.end() :] for old in places for new in numbers
        ]
    return answered(sorted(texts), round_, reference, index)


def answered(texts: list[str], round_: Round, reference: Reference, index: int) -> list[Round]:
    """A round for each stand-in for a step that the solution answers."""
    blank = replace(round_.check, calls=(), stdin=(), hidden=True)
    is_call = index < len(round_.check.calls)
    checks = [
        replace(blank, calls=(text,)) if is_call else replace(blank, stdin=(text,))
        for text in dict.fromkeys(texts)
    ]
    rounds = reference.rounds(checks, strict=False) if checks else []
    return [nearby for nearby in rounds if not nearby.expected[0].error]


def words_in(source: str) -> set[str]:
    values = (node.value for node in ast.walk(parse(source)) if isinstance(node, ast.Constant))
    return {value for value in values if isinstance(value, str) and value.isalpha()}


def has_vocabulary(reference: Reference) -> bool:
    """Whether the calls' words seem to come from a fixed few, so that no made-up one is fair.

    They do if the solution knows one ("Monday"), or if one takes several places ("rock").
    """
    calls = "\n".join(call.strip() for check in reference.checks for call in check.calls)
    places = {
        (argument.value, place)
        for node in ast.walk(parse(calls))
        if isinstance(node, ast.Call)
        for place, argument in enumerate(node.args)
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    }
    known = words_in(reference.solution.lower()) & words_in(calls.lower())
    return bool(known) or len(places) > len(dict(places))


def same(one: Outcome, other: Outcome) -> bool:
    if one.error or other.error:
        return False
    return agree(one.value, other.value) and (one.value is not None or one.output == other.output)


def shifted_call(call: str, shift: int, any_word: bool) -> str:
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
            case str(text) if any_word and not has_data:
                node.value = re.sub("[a-zA-Z]", lambda letter: rotated(letter[0], shift), text)
    return ast.unparse(tree)


def rotated(letter: str, shift: int) -> str:
    first = ord("a" if letter.islower() else "A")
    return chr(first + (ord(letter) - first + shift) % 26)


def shifted_input(stdin: str, shift: int) -> str:
    """Only the last number changes, since earlier ones often say how many follow."""
    return LAST_NUMBER.sub(lambda n: str(max(1, int(n[0]) + shift)), stdin)
