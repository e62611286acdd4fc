"""Puts one program through rounds of calls and inputs."""

import ast
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from graders.programs.checks import Check
from graders.runtimes.python.session import Error, Outcome, Session
from graders.runtimes.python.syntax import parse
from graders.sandbox import wire
from graders.sandbox.backend import KilledError
from graders.sandbox.steps import Step

RETRY_PAUSES = (0.02, 0.1)  # seconds


@dataclass(frozen=True, eq=False)
class Round:
    """A check that is ready to be sent. `expected` stays in this process."""

    check: Check
    steps: tuple[Step, ...]  # one for each call, then one for each input
    expected: tuple[Outcome, ...] = ()
    also: tuple[list[Outcome], ...] = ()  # other outcomes that are as right

    def accepts(self, index: int, actual: Outcome) -> bool:
        right = (outcomes[index] for outcomes in (self.expected, *self.also))
        return any(self.check.accepts(expected, actual) for expected in right)

    def within(self, budget: int) -> "Round":
        return replace(self, steps=tuple(replace(step, budget=budget) for step in self.steps))


@dataclass(frozen=True, eq=False)
class Played:
    """What a program made of a round: an outcome for each step, up to a time-out or crash."""

    round: Round
    outcomes: list[Outcome]

    @cached_property
    def failures(self) -> list[int]:
        return [i for i, actual in enumerate(self.outcomes) if not self.round.accepts(i, actual)]


class Trial:
    def __init__(self, session: Session, opening: Step, first: Round | None) -> None:
        """The calls of the first round go with the program, which saves a wait for each side."""
        self.session = session
        self.source = opening.source
        self.opening = opening
        self.knows_secrets = False
        calls = first.steps if first and not (first.check.hidden or first.check.stdin) else ()
        self.start, *outcomes = persist(session.perform, [self.opening, *calls])
        self.early = {first: outcomes} if outcomes else {}

    @property
    def ended_in_order(self) -> bool:
        return not self.without_fair_end(self.start, self.opening).error

    def play(self, round_: Round) -> Played:
        if round_ in self.early:
            return Played(round_, self.early.pop(round_))
        outcomes = []
        if calls := [step for step in round_.steps if step.action == "call"]:
            if self.knows_secrets and not round_.check.hidden:
                self.session.close()  # or it could repeat a hidden call where feedback shows it
            self.knows_secrets = round_.check.hidden
            outcomes = persist(self.call, calls)
        for step in round_.steps[len(calls) :]:
            if outcomes and outcomes[-1].fatal:
                break
            outcomes.append(self.run_on(step))
        return Played(round_, outcomes)

    def play_all(self, rounds: list[Round]) -> list[Played]:
        """Hidden rounds go last, so that one process can serve for all."""
        played = {r: self.play(r) for r in sorted(rounds, key=lambda r: r.check.hidden)}
        return [played[round_] for round_ in rounds]

    def passes(self, round_: Round) -> bool:
        return not self.play(round_).failures

    def call(self, steps: list[Step]) -> list[Outcome]:
        if not self.session.channel:
            [loaded] = self.session.perform([replace(self.opening, source=self.survivable)])
            if loaded.fatal:
                return [loaded]
        return self.session.perform(steps)

    def run_on(self, step: Step) -> Outcome:
        """Each input gets a process of its own, since modules remember the last run."""
        if step.stdin == self.opening.stdin and step.budget == self.opening.budget:
            return self.without_fair_end(self.start, step)
        with self.session.another() as session:
            [outcome] = persist(session.perform, [replace(step, source=self.source)])
        return self.without_fair_end(outcome, step)

    def without_fair_end(self, outcome: Outcome, run: Step) -> Outcome:
        """With input, a program may end with an exit status. With none, it may ask for some."""
        match outcome.error:
            case Error("SystemExit") if run.stdin:
                return replace(outcome, error=None)
            case Error("EOFError") as end if not run.stdin or is_closing_pause(self.tree, end.line):
                return replace(outcome, error=None)
        return outcome

    @cached_property
    def tree(self) -> ast.Module:
        """Shared by all who read the program, so none may change it."""
        return parse(self.source)

    @cached_property
    def survivable(self) -> str:
        """The program, less the end of it if that is what stopped the process."""
        error = self.start.error
        if not (error and error.fatal):
            return self.source
        body = self.tree.body
        if error.lines:
            kept = [node for node in body if (node.end_lineno or 0) < error.lines[0]]
        else:
            kept = [node for node in body if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
        return "\n".join(self.source.split("\n")[: kept[-1].end_lineno if kept else 0])


def is_closing_pause(program: ast.Module, line: int | None) -> bool:
    """As in `input("Press Enter")` at the end of a program."""
    for node in ast.walk(program):
        if isinstance(node, (ast.Module, ast.FunctionDef, ast.If)) and node.body:
            match node.body[-1]:
                case ast.Expr(ast.Call(ast.Name("input"), [_]), lineno=lineno) if lineno == line:
                    return True
    return False


def persist(perform: Callable[[list[Step]], list[Outcome]], steps: list[Step]) -> list[Outcome]:
    """Believe a crash only if it happens each time: the process may have been killed."""
    for pause in RETRY_PAUSES:
        with suppress(KilledError):
            outcomes = perform(steps)
            if not ((error := outcomes[-1].error) and error.type == wire.CRASH):
                return outcomes
        time.sleep(pause)
    return perform(steps)
