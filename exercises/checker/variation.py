"""Makes up calls and inputs by changing the data in the author's own."""

import ast
import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Self

from graders.runtimes.python.syntax import UNREADABLE, parse

DRAWS = 2000
LONGEST = 5000  # characters; nobody would paste a longer input into a check
CHANGES = (1, 1, 2, 4, 8)  # made to one input
GAP = "\0"
TOKEN = re.compile(r"(?<![\w.])(-?(?:0|[1-9][0-9]{,15})(?:\.[0-9]+)?)(?![\w.])|([^\W\d_]+)")

Data = list[Any]


@dataclass(frozen=True)
class Template:
    """A call or a standard input, with a gap for each piece of its data."""

    text: str
    data: Data
    is_call: bool

    @classmethod
    def of_call(cls, call: str) -> Self:
        literals = Literals()
        return cls(ast.unparse(literals.visit(parse(call))), literals.found, is_call=True)

    @classmethod
    def of_stdin(cls, stdin: str) -> Self:
        data = [word or ast.literal_eval(number) for number, word in TOKEN.findall(stdin)]
        return cls(TOKEN.sub(GAP, stdin), data, is_call=False)

    def filled(self, data: Data) -> str:
        texts = map(repr if self.is_call else str, data)
        return re.sub(GAP, lambda _gap: next(texts, GAP), self.text)


class Literals(ast.NodeTransformer):
    def __init__(self) -> None:
        self.found: Data = []

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.JoinedStr):
            return node
        with suppress(TypeError, *UNREADABLE):
            self.found.append(ast.literal_eval(node))
            return ast.Name(GAP)
        return self.generic_visit(node)


def variations(examples: Sequence[Template], solution: str) -> Iterator[tuple[int, str]]:
    """New inputs, each with the number of things true of all examples that are not true of it.

    The statement may promise those things, so the lower the number, the likelier it is fair.
    """
    usable = [each for each in examples if each.data and len(each.filled(each.data)) <= LONGEST]
    broken = {name for each in usable for name, holds in traits(each.data) if not holds}
    changer = Changer([each.data for each in usable], solution)
    for draw in range(DRAWS if usable else 0):
        example = usable[draw % len(usable)]
        data = example.data
        for _ in range(changer.rng.choice(CHANGES)):
            data = changer.change_an_item(data)
        unusual = {name for name, holds in traits(data) if not holds} - broken
        yield len(unusual), example.filled(data)


class Changer:
    def __init__(self, examples: list[Data], solution: str) -> None:
        constants = (n.value for n in ast.walk(parse(solution)) if isinstance(n, ast.Constant))
        # Mistakes hide at the bounds and words that the solution names.
        known: Data = [*leaves(examples), *constants, 0]
        self.numbers = sorted({value for value in known if type(value) in (int, float)})
        self.words = sorted({value for value in known if isinstance(value, str)})
        self.rng = random.Random(0)

    def change_an_item(self, items: Data) -> Data:
        at = self.rng.randrange(len(items))
        return [*items[:at], self.change(items[at]), *items[at + 1 :]]

    def change(self, value: Any) -> Any:
        match value:
            case bool():
                return not value
            case int() | float():
                return self.another_number(value)
            case str() if self.rng.random() < 0.4:
                return self.rng.choice([*self.words, value.swapcase()])
            case str() if len(words := value.split(" ")) > 1 and self.rng.random() < 0.5:
                return " ".join(self.rearrange(words))
            case str():
                return "".join(self.rearrange(list(value)))
            case list([_, *_]):
                return self.rng.choice([self.rearrange, self.change_an_item])(value)
            case tuple([_, *_]):
                return tuple(self.change_an_item(list(value)))
            case set():
                return set(self.change(sorted(value, key=repr)))
            case dict():
                pairs = list(value.items())
                return dict(self.change(pairs))
        return value

    def another_number(self, number: float) -> float:
        known = self.rng.choice(self.numbers)
        near = self.rng.choice([number, known, self.rng.uniform(known, 2 * number)])
        if isinstance(number, int):
            return round(near) + self.rng.choice([0, 0, 1, -1]) if abs(near) < 2**53 else number
        return round(near + self.rng.choice([0.0, 0.0, 1, -1, 0.5, -0.5]), 2)

    def rearrange(self, items: Data) -> Data:
        at, shuffled = self.rng.randint(0, len(items)), self.rng.sample(items, len(items))
        shorter, longer = items[:at] + items[at + 1 :], items[:at] + shuffled[:1] + items[at:]
        return self.rng.choice([items[:at], items[::-1], shuffled, shuffled, shorter, longer])


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | set | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def traits(data: Data) -> Iterator[tuple[object, bool]]:
    """What a statement may promise of the data, each with whether it holds."""
    for at, value in enumerate(data[:20]):
        numbers = [leaf for leaf in leaves(value) if isinstance(leaf, int | float)]
        yield (at, "positive"), all(number > 0 for number in numbers)
        yield (at, "not negative"), all(number >= 0 for number in numbers)
        yield (at, "not empty"), value not in ("", [], {})
        if isinstance(value, str):
            yield (at, "lower case"), value == value.lower()
        if isinstance(value, list):
            yield (at, "sorted"), numbers == sorted(numbers)
            yield (at, "distinct"), len(set(map(repr, value))) == len(value)
            yield (at, "rectangular"), len({len([*leaves(row)]) for row in value}) < 2
    for (i, one), (j, other) in permutations(enumerate(data[:4]), 2):
        match one, other:
            case list(), list():
                yield (i, j, "as long"), len(one) == len(other)
            case int() | float(), int() | float():
                yield (i, j, "at most"), one <= other
            case int(), list():
                yield (i, j, "count"), one <= len(other)
                yield (i, j, "item"), one in other
