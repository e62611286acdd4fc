"""Looks for an input on which a program differs from the solution, to propose it as a check."""

from functools import cached_property

from exercises.checker.findings import quoted
from exercises.checker.variation import Template, variations
from graders.kinds.code import Code
from graders.programs import inputs
from graders.programs.checks import Check, last_with
from graders.programs.trial import Round
from graders.sandbox.backend import Sandbox

USUAL, UNUSUAL = 300, 150  # variations that are like all the author's inputs, and others
DRAWN = 200  # from inputs.py
BATCH = 40  # if the solution times out on an input, the rest of its batch is left out


class Probes:
    """Further inputs for a task: those of its checks, varied, and more from its inputs.py."""

    def __init__(self, code: Code, sandbox: Sandbox) -> None:
        self.code, self.reference = code, code.reference(sandbox)

    def advice(self, source: str) -> str:
        """Names an input that tells this program from the solution, if there is one."""
        with self.reference.trial(source) as trial:
            for probe in self._rounds:
                if not trial.passes(probe):
                    calls, stdin = probe.check.calls, probe.check.stdin
                    given = calls[0] if calls else f"stdin = [{quoted(stdin[0])}]"
                    return f"this input would catch it: {given}"
        return ""

    @cached_property
    def _rounds(self) -> list[Round]:
        code = self.code
        calls = [self._template(call) for check in code.checks for call in check.calls]
        stdin = [Template.of_stdin(text) for check in code.checks for text in check.stdin]
        drawn = inputs.draw(self.reference, code.inputs, 0, DRAWN) if code.inputs else ([], [])
        probes = self._checks(calls, drawn[0], True) + self._checks(stdin, drawn[1], False)
        # An error that the solution does not raise on purpose means that the input is not valid.
        return [
            probe
            for start in range(0, len(probes), BATCH)
            for probe in self.reference.answerable(probes[start : start + BATCH])
            if not (error := probe.expected[0].error) or f"raise {error.type}" in code.solution
        ]

    def _template(self, call: str) -> Template:
        """A call that has no data of its own takes those of the set-up along."""
        own = Template.of_call(call)
        return own if own.data else Template.of_call(f"{self.reference.names.data}\n{call}")

    def _checks(self, examples: list[Template], drawn: list[str], as_calls: bool) -> list[Check]:
        """A check for each input: the likeliest to be fair first, and of those the shortest."""
        found = list(dict.fromkeys(variations(examples, self.code.solution)))
        ranked = [(0, text) for text in drawn]
        ranked += [pair for pair in found if not pair[0]][:USUAL]
        ranked += [pair for pair in found if pair[0]][:UNUSUAL]
        ranked.sort(key=lambda pair: (pair[0], len(pair[1]), pair[1]))
        model = last_with(self.code.checks, as_calls)
        return [model.on([text], as_calls) for _, text in ranked]
