"""Puts one program through rounds of calls and inputs."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from graders.programs.checks import Check
from graders.programs.excerpt import excerpt
from graders.runtimes.python.endings import ignore_normal_exit, source_before_crash
from graders.runtimes.python.session import Session
from graders.sandbox import wire
from graders.sandbox.backend import KilledError
from graders.sandbox.replies import Error, Outcome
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

    def result(self, outcomes: list[Outcome]) -> "RoundResult":
        steps = zip(outcomes, self.expected, self.steps, strict=False)
        cut = [
            excerpt(actual, expected, self.check, step.stdin) for actual, expected, step in steps
        ]
        return RoundResult(self, cut or outcomes)


@dataclass(frozen=True, eq=False)
class RoundResult:
    """A program's outcome for each step of a round, up to a time-out or crash."""

    round: Round
    outcomes: list[Outcome]

    @cached_property
    def failures(self) -> list[int]:
        return [i for i, actual in enumerate(self.outcomes) if not self.round.accepts(i, actual)]

    @property
    def fatal(self) -> bool:
        return any(outcome.fatal for outcome in self.outcomes)


class Trial:
    def __init__(self, session: Session, opening: Step, first: Round | None) -> None:
        """The calls of the first round go with the program, which saves a wait for each side."""
        self.session = session
        self.source = opening.source
        self.opening = opening
        self.has_seen_hidden = False
        calls = first.steps if first and not (first.check.hidden or first.check.stdin) else ()
        self.start, *outcomes = retry_on_crash(session.perform, [self.opening, *calls])
        self.early = {first: outcomes} if outcomes else {}

    @cached_property
    def error(self) -> Error | None:
        """What kept the program's own run from ending normally."""
        return ignore_normal_exit(self.start, self.source, self.opening.stdin).error

    def run(self, round_: Round) -> RoundResult:
        if round_ in self.early:
            return round_.result(self.early.pop(round_))
        outcomes = []
        if calls := [step for step in round_.steps if step.action == "call"]:
            if self.has_seen_hidden and not round_.check.hidden:
                self.session.close()  # or it could repeat a hidden call where feedback shows it
            self.has_seen_hidden = round_.check.hidden
            outcomes = retry_on_crash(self.call, calls)
        for step in round_.steps[len(calls) :]:
            if outcomes and outcomes[-1].fatal:
                break
            outcomes.append(self.run_on(step))
        return round_.result(outcomes)

    def run_all(self, rounds: Sequence[Round]) -> list[RoundResult]:
        """Hidden rounds go last, so that one process can serve for all."""
        results: dict[int, RoundResult] = {}
        for index, round_ in sorted(enumerate(rounds), key=lambda pair: pair[1].check.hidden):
            is_cut_short = round_.check.continues and results[index - 1].fatal
            results[index] = RoundResult(round_, []) if is_cut_short else self.run(round_)
        return [results[index] for index in range(len(rounds))]

    def passes(self, round_: Round) -> bool:
        return not self.run(round_).failures

    def call(self, steps: list[Step]) -> list[Outcome]:
        if not self.session.channel:
            source = source_before_crash(self.source, self.start.error)
            [loaded] = self.session.perform([replace(self.opening, source=source)])
            if loaded.fatal:
                return [loaded]
        return self.session.perform(steps)

    def run_on(self, step: Step) -> Outcome:
        """Each input gets a process of its own, since modules remember the last run."""
        outcome = self.start
        if step.stdin != self.opening.stdin:
            with self.session.another() as session:
                [outcome] = retry_on_crash(session.perform, [replace(step, source=self.source)])
        return ignore_normal_exit(outcome, self.source, step.stdin)


def retry_on_crash(
    perform: Callable[[list[Step]], list[Outcome]], steps: list[Step]
) -> list[Outcome]:
    """Repeat steps that crash, since somebody else may have killed the process."""
    for pause in RETRY_PAUSES:
        with suppress(KilledError):
            outcomes = perform(steps)
            if not ((error := outcomes[-1].error) and error.type == wire.CRASH):
                return outcomes
        time.sleep(pause)
    return perform(steps)
