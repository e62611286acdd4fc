"""A task's calls and inputs, as data that can be exchanged for other data."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from graders.programs.similar.data import Datum, datum, fixed, typed, whole
from graders.programs.trial import Round
from graders.runtimes.python.syntax import Replacing, is_plain, parse
from graders.sandbox.replies import Outcome

LONGEST = 5000  # characters of input that is varied; cutting it would spoil a count of its lines


@dataclass(frozen=True, eq=False)
class Example:
    round: Round
    index: int

    @property
    def answer(self) -> Outcome:
        return self.round.expected[self.index]

    @property
    def is_call(self) -> bool:
        return self.round.steps[self.index].action == "call"

    @property
    def names(self) -> tuple[str, ...]:
        """What a call takes from the program."""
        return self.round.steps[self.index].names or ()

    @cached_property
    def text(self) -> str:
        """A call comes with the set-up's data, if it uses any."""
        given = self.round.check.inputs[self.index]
        return f"{self.round.steps[self.index].before}\n{given.strip()}" if self.is_call else given

    def data(self, fields: set[str], is_form: bool) -> Datum:
        if not self.is_call:
            return typed(self.text, is_form) if len(self.text) <= LONGEST else fixed(None)
        given = [
            datum(tuple(map(ast.literal_eval, nodes)), (name, len(nodes)), fields)
            for name, nodes in literals(parse(self.text))
        ]
        return whole(tuple(arguments.place for arguments in given), "tuple", given)

    def rewritten(self, data: Datum) -> str:
        if not self.is_call:
            return f"{data.plain}\n"
        values = [repr(value) for given in data.plain for value in given]
        return re.sub("\0([0-9]+)", lambda gap: values[int(gap[1])], self.template)

    @cached_property
    def template(self) -> str:
        """The call, with a numbered gap for each of its data."""
        tree = parse(self.text)
        nodes = (node for _, given in literals(tree) for node in given)
        gaps = {node: ast.Name(f"\0{index}") for index, node in enumerate(nodes)}
        return ast.unparse(Replacing(gaps).visit(tree))


def examples_in(rounds: Iterable[Round]) -> list[Example]:
    return [Example(round_, index) for round_ in rounds for index in range(len(round_.expected))]


def literals(tree: ast.AST) -> Iterator[tuple[str, list[ast.expr]]]:
    """The plain data that each function or name is given."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("round" | "print")):
                continue  # these only present the result
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, keywords):
                given = [*arguments, *(keyword.value for keyword in keywords)]
            case ast.Assign([ast.Name(name)], value):
                given = [value]
            case _:
                continue
        if plain := [*filter(is_plain, given)]:
            yield name, plain
