"""Makes up inputs that resemble an example's, to tell a general program from a fitted one."""

import ast
import re
from dataclasses import dataclass

from graders.compare import agree
from graders.once import once
from graders.programs.fitted.literals import data_in, spelling
from graders.programs.reference import Reference
from graders.programs.trial import Round
from graders.sandbox.replies import Outcome
from graders.syntax import parse

AROUND = (-1, 1, -2, 2, -3, 3, -4, 4, -6, 6)
BELOW = (-1, -2, -3, -4, -5, -6)  # a larger number may be out of bounds: 13 is no month
COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict)
LAST_NUMBER = re.compile(r"[0-9]{1,9}(?=\D*$)")


@dataclass(frozen=True, eq=False)
class Shown:
    """A call or an input that feedback may show, with its answer."""

    reference: Reference
    round: Round
    index: int

    @property
    def answer(self) -> Outcome:
        return self.round.expected[self.index]

    @property
    def is_call(self) -> bool:
        return self.round.steps[self.index].action == "call"

    @property
    def text(self) -> str:
        """A call comes with the set-up's data, if it uses any."""
        given = self.round.check.inputs[self.index]
        return f"{self.round.steps[self.index].before}\n{given}".strip() if self.is_call else given

    @once
    def arguments(self) -> set[str]:
        if self.is_call:
            return set(data_in(parse(self.text)))
        return set(map(spelling, [self.text, *self.text.splitlines()[:20]]))

    @once
    def neighbours(self, shifts: tuple[int, ...] = AROUND) -> list[Round]:
        """Inputs of the same shape, with other data."""
        return self.variations([self.shifted(shift) for shift in shifts])

    def variations(self, texts: list[str]) -> list[Round]:
        """A round for each other input that the solution answers, or refuses as it does this."""
        own = self.shifted(0)
        others = [text for text in dict.fromkeys(texts) if text != own]
        checks = [self.round.check.on([text], self.is_call) for text in others]
        rounds = self.reference.rounds(checks, strict=False) if checks else []
        fair = ("", self.answer.error and self.answer.error.type)
        return [r for r in rounds if getattr(r.expected[0].error, "type", "") in fair]

    def shifted(self, shift: int) -> str:
        any_word = not has_vocabulary(self.reference)
        if self.is_call:
            return shifted_call(self.text, shift, any_word)
        if LAST_NUMBER.search(self.text):  # earlier ones often say how many follow
            return LAST_NUMBER.sub(lambda n: str(shifted_number(int(n[0]), shift)), self.text)
        return shifted_text(self.text, shift) if any_word else self.text


@once
def shown_in(round_: Round, reference: Reference) -> list[Shown]:
    count = 0 if round_.check.hidden else len(round_.expected)
    return [Shown(reference, round_, index) for index in range(count)]


@once
def has_vocabulary(reference: Reference) -> bool:
    """Whether the task's words seem to come from a fixed few, so that no made-up one is fair.

    They do if the solution knows one or its start ("Mon"), or if one takes several places ("rock").
    """
    calls = "\n".join(call.strip() for check in reference.checks for call in check.calls)
    typed = {word for check in reference.checks for text in check.stdin for word in text.split()}
    places = {
        (argument.value, place)
        for check in reference.checks
        for node in check.nodes
        if isinstance(node, ast.Call)
        for place, argument in enumerate(node.args)
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    }
    given = words_in(calls) | set(map(str.lower, typed))
    known = tuple(words_in(reference.solution))
    return any(word.startswith(known) for word in given) or len(places) > len(dict(places))


def words_in(source: str) -> set[str]:
    values = (node.value for node in ast.walk(parse(source)) if isinstance(node, ast.Constant))
    return {value.lower() for value in values if isinstance(value, str) and value.isalpha()}


def same(one: Outcome, other: Outcome) -> bool:
    if one.error or other.error:
        return False
    return agree(one.value, other.value) and (one.value is not None or one.output == other.output)


def shifted_call(call: str, shift: int, any_word: bool) -> str:
    """Change a call's data but keep its lists' lengths, signs, order and repeats."""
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
                node.value = shifted_number(number, shift)
            case str(text) if any_word and not has_data:
                node.value = shifted_text(text, shift)
    return ast.unparse(tree)


def shifted_number(number: float, shift: int) -> float:
    """It stays positive, and a round number stays round: 1900 becomes 1800."""
    step = 100 if number > 100 and number % 100 == 0 else 1
    return moved if (moved := number + shift * step) > 0 else number


def shifted_text(text: str, shift: int) -> str:
    """Letters are rotated. Text of signs alone, such as brackets, is repeated."""
    if len(text.strip()) > 1 and not re.search(r"\w", text):
        return text * (1 + abs(shift))
    return re.sub("[a-zA-Z]", lambda letter: rotated(letter[0], -shift), text)


def rotated(letter: str, shift: int) -> str:
    first = ord("a" if letter.islower() else "A")
    return chr(first + (ord(letter) - first + shift) % 26)
