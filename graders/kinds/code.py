"""Write a program: it must behave as the solution does."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace

from graders.messages import say
from graders.once import once
from graders.programs import clues, feedback, inputs
from graders.programs.checks import Check
from graders.programs.fitted import objection
from graders.programs.mistakes import WrongAnswer, recognise
from graders.programs.reference import Reference
from graders.programs.trial import Played, Round, Trial
from graders.runtimes.python.forbid import forbidden_use
from graders.runtimes.python.session import PLAIN, Surroundings
from graders.sandbox.backend import Sandbox
from graders.verdict import Mistake, Verdict

SYNTAX_ERRORS = {"SyntaxError", "IndentationError", "TabError"}


@dataclass(frozen=True, eq=False)
class Code:
    solution: str
    checks: tuple[Check, ...]
    surroundings: Surroundings = PLAIN
    forbid: tuple[str, ...] = ()
    inputs: str = ""  # the source of inputs.py
    mistakes: tuple[WrongAnswer, ...] = ()
    all_or_nothing: bool = False
    unbounded: tuple[str, ...] = ()  # calls in which N may be any size

    guessable = False

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        return self.solution

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        source = re.sub(r"\r\n?", "\n", answer.removeprefix("\ufeff"))
        rounds = self.rounds(sandbox)
        if self.forbid and (breach := forbidden_use(source, self.forbid, self.surroundings.setup)):
            return Verdict(0.0, (breach,), behaviour="forbidden")

        with self.reference(sandbox).trial(source, self.forbid, rounds[0]) as trial:
            verdict = self.judge(trial, rounds, sandbox)
        return (
            replace(verdict, score=0.0) if self.all_or_nothing and not verdict.passed else verdict
        )

    def judge(self, trial: Trial, rounds: list[Round], sandbox: Sandbox) -> Verdict:
        error = None if trial.ended_in_order else trial.start.error
        crash = [(feedback.failure(say("runs"), error, trial.source), 1.0)] if error else []
        if error and error.type in SYNTAX_ERRORS:
            return Verdict.weigh(crash, behaviour="syntax")

        results = trial.play_all(rounds)
        checks = [(feedback.judge(p, trial.source), p.round.check.points) for p in results]
        if not error and all(check.passed for check, _ in checks):
            if not (doubt := objection(self.reference(sandbox), trial, rounds, self.unbounded)):
                return Verdict.weigh(checks)
            return Verdict.weigh([*checks, (doubt, sum(p for _, p in checks))], behaviour="fitted")

        mistake = recognise(results, self.known_results(sandbox))
        if not mistake and clues.are_worth_seeking(results):
            clue = clues.leftover_state(self.reference(sandbox), trial, results)
            if self.inputs and not clue:
                clue = clues.smallest_failure(trial, results, self.small_rounds(sandbox))
            checks += [(clue, 0)] if clue else []
        verdict = Verdict.weigh(crash + checks, mistake, feedback.behaviour(results))
        return replace(verdict, checks=feedback.without_repeats(verdict.checks))

    @once
    def reference(self, sandbox: Sandbox) -> Reference:
        return Reference(sandbox, self.solution, self.surroundings, self.checks)

    @once
    def rounds(self, sandbox: Sandbox) -> list[Round]:
        checks = [
            replace(check, title=check.title or say("check", number=number))
            for number, check in enumerate(self.checks, 1)
        ]
        if self.inputs:
            checks += inputs.hidden_checks(sandbox, self.inputs, self.surroundings, self.checks)
        return self.reference(sandbox).rounds(checks)

    @once
    def small_rounds(self, sandbox: Sandbox) -> list[Round]:
        checks = tuple(round_.check for round_ in self.rounds(sandbox))
        small = inputs.small_checks(sandbox, self.inputs, self.surroundings, checks)
        return self.reference(sandbox).rounds(small, strict=False)

    @once
    def known_results(self, sandbox: Sandbox) -> list[tuple[Mistake, list[Played]]]:
        def results(wrong: WrongAnswer) -> tuple[Mistake, list[Played]]:
            with self.reference(sandbox).trial(wrong.source) as trial:
                return wrong.mistake, trial.play_all(self.rounds(sandbox))

        # The first wrong answer waits for them all. The context says who may call a run off.
        context = copy_context()
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            return [*threads.map(lambda wrong: context.copy().run(results, wrong), self.mistakes)]
