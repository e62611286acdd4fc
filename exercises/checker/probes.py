"""Looks for an input on which a program differs from the solution."""

import ast
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, zip_longest

from exercises.checker.findings import quoted
from graders.kinds.code import Code
from graders.programs import inputs
from graders.programs.trial import Round
from graders.runtimes.python.mutants import Program
from graders.sandbox.backend import Sandbox

VARIED, DRAWN = 400, 200  # inputs of each origin
BATCH = 20  # once the solution fails on this many, as by a time-out, the search ends
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])")


class Probes:
    """Further inputs for a task: those of its checks, varied, and more from its inputs.py."""

    def __init__(self, code: Code, sandbox: Sandbox) -> None:
        self.code, self.sandbox = code, sandbox

    def catch(self, source: str) -> str:
        """An input that tells this program from the solution, as task.toml would give it."""
        with self.code.reference(self.sandbox).trial(source) as trial:
            for probe in self._rounds:
                if not trial.passes(probe):
                    calls, stdin = probe.check.calls, probe.check.stdin
                    return calls[0] if calls else f"stdin = [{quoted(stdin[0])}]"
        return ""

    @cached_property
    def _rounds(self) -> list[Round]:
        code, checks = self.code, self.code.checks
        calls = [*islice(_varied([c for k in checks for c in k.calls], code.solution), VARIED)]
        stdin = [*islice(_varied([s for k in checks for s in k.stdin], code.solution), VARIED)]
        if code.inputs:
            drawn = inputs.draw(self.sandbox, code.inputs, code.surroundings, 0, DRAWN)
            calls, stdin = calls + drawn[0], stdin + drawn[1]
        # If the author's lists are all sorted, the task may well promise that.
        sorted_only = all(_is_sorted(call) for check in checks for call in check.calls)

        def plainness(text: str) -> tuple[bool, int, str]:
            return sorted_only and not _is_sorted(text), len(text), text

        probes = [
            replace(check, calls=(text,)) if check.calls else replace(check, stdin=(text,))
            for check in inputs.like(checks, calls, stdin, hidden=False)
            for text in sorted({*check.calls, *check.stdin}, key=plainness)
        ]
        rounds: list[Round] = []
        for start in range(0, len(probes), BATCH):
            if start - len(rounds) < BATCH:
                batch = probes[start : start + BATCH]
                rounds += code.reference(self.sandbox).answerable(batch)
        # An error that the solution does not raise on purpose means that the input is not valid.
        return [
            probe
            for probe in rounds
            if not (error := probe.expected[0].error) or f"raise {error.type}" in code.solution
        ]


def _varied(texts: list[str], solution: str) -> Iterator[str]:
    """The inputs with one thing changed. They take turns, so that a long one crowds out none."""
    # Mistakes hide at the bounds that the solution names.
    bounds = sorted({*map(_number, NUMBER.findall(solution)), 0}, key=abs)[:12]
    changes = [chain(_reshaped(text), _renumbered(text, bounds)) for text in texts]
    return (text for turn in zip_longest(*changes) for text in turn if text is not None)


def _renumbered(text: str, bounds: list[float]) -> Iterator[str]:
    numbers = list(NUMBER.finditer(text))
    neighbours = [_number(number[0]) for number in numbers[:6]]
    random.Random(0).shuffle(numbers)
    for number in numbers:
        steps = (0, 1, -1, 0.5, -0.5) if "." in number[0] else (0, 1, -1)
        near = [_number(number[0]), *bounds]
        values = [*neighbours, *(value + step for value in near for step in steps)]
        for value in dict.fromkeys(values):
            yield f"{text[: number.start()]}{round(value, 9)}{text[number.end() :]}"


def _reshaped(text: str) -> Iterator[str]:
    """With a list or a string emptied, shortened, reversed or doubled."""
    try:
        program = Program(text)
    except (SyntaxError, ValueError):
        return  # standard input is seldom Python
    nodes = list(ast.walk(program.tree))
    # A table whose rows differ in length is seldom a fair input.
    rows = {row for node in nodes if isinstance(node, ast.List) for row in node.elts}
    for node in nodes:
        if isinstance(node, ast.List) and node not in rows:
            items = [program.text(item) for item in node.elts]
            for shape in ([], items[:1], items[:-1], items[::-1], items * 2):
                yield program.edited(program.put(node, f"[{', '.join(shape)}]"))
        elif isinstance(node, ast.Constant) and isinstance(word := node.value, str):
            for other in ("", word[:1], word[:-1], word[::-1], word * 2, word.swapcase()):
                yield program.edited(program.put(node, repr(other)))


def _is_sorted(text: str) -> bool:
    lists = [[*map(_number, NUMBER.findall(items))] for items in re.findall(r"\[[^][]*\]", text)]
    return all(numbers == sorted(numbers) for numbers in lists)


def _number(text: str) -> float:
    return float(text) if "." in text else int(text[:100])
