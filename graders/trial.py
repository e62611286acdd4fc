"""Puts one program through rounds of calls and inputs."""

import ast
import time
from dataclasses import dataclass, replace
from functools import cached_property

from graders.checks import Check
from graders.sandbox import wire
from graders.sandbox.steps import Step
from graders.session import Outcome, Session
from graders.syntax import parse

RETRY_PAUSES = (0.02, 0.1)  # seconds


@dataclass(frozen=True, eq=False)
class Round:
    """A check that is ready to be sent. `expected` stays in this process."""

    check: Check
    steps: tuple[Step, ...]  # one for each call, then one for each input
    expected: tuple[Outcome, ...] = ()

    def failures(self, outcomes: list[Outcome]) -> list[int]:
        pairs = enumerate(zip(self.expected, outcomes, strict=False))
        return [index for index, pair in pairs if not self.check.accepts(*pair)]


class Trial:
    def __init__(self, session: Session, source: str, opening: Step) -> None:
        self.session = session
        self.source = source
        self.opening = replace(opening, source=source)
        self.knows_secrets = False

    @cached_property
    def start(self) -> Outcome:
        """What came of running the program from top to bottom."""
        return self.persist([self.opening])[0]

    def play(self, round_: Round) -> list[Outcome]:
        """An outcome for each step, up to a time-out or crash."""
        start = self.start
        if self.knows_secrets and not round_.check.hidden:
            self.session.close()  # or it could repeat a hidden call where feedback shows it
        self.knows_secrets = round_.check.hidden

        is_start = [s.action == "rerun" and s.stdin == self.opening.stdin for s in round_.steps]
        steps = [step for step, known in zip(round_.steps, is_start, strict=True) if not known]
        outcomes = self.persist(steps) if steps else []
        for index, known in enumerate(is_start):
            if known and index <= len(outcomes):
                outcomes.insert(index, replace(start, error=None) if self.only_waits else start)
        return outcomes

    @property
    def only_waits(self) -> bool:
        """Whether it stopped to ask for input, as in "Press Enter", where the task gives none."""
        error = self.start.error
        return bool(error and error.type == "EOFError" and not self.opening.stdin)

    def persist(self, steps: list[Step]) -> list[Outcome]:
        """Believe a crash only if it happens each time: the process may have been killed."""
        for pause in RETRY_PAUSES:
            outcomes = self.perform(steps)
            if not ((error := outcomes[-1].error) and error.type == wire.CRASH):
                return outcomes
            time.sleep(pause)
        return self.perform(steps)

    def perform(self, steps: list[Step]) -> list[Outcome]:
        if not self.session.channel and steps[0].action == "call":
            [loaded] = self.session.perform([replace(self.opening, source=self.survivable)])
            if loaded.error and loaded.error.fatal:
                return [loaded]
        return self.session.perform(
            [
                replace(step, source=self.source) if step.action == "rerun" else step
                for step in steps
            ]
        )

    @cached_property
    def survivable(self) -> str:
        """The program, less the end of it if that is what stopped the process."""
        error = self.start.error
        if not (error and error.fatal):
            return self.source
        body = parse(self.source).body
        if error.lines:
            kept = [node for node in body if (node.end_lineno or 0) < error.lines[0]]
        else:
            kept = [node for node in body if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
        return "\n".join(self.source.split("\n")[: kept[-1].end_lineno if kept else 0])
