"""Write a program: it must behave as the solution does."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import cached_property

from graders.messages import say
from graders.once import once
from graders.programs import diagnosis, feedback, inputs
from graders.programs.checks import Check, positions
from graders.programs.mistakes import WrongAnswer, recognise
from graders.programs.printed_constants import prints_constants
from graders.programs.reference import Reference
from graders.programs.trial import Round, RoundResult, Trial
from graders.programs.unbounded import fails_past_its_limit
from graders.question import Program, Question
from graders.runtimes.python.calls import Names
from graders.runtimes.python.errors import SYNTAX_ERRORS
from graders.runtimes.python.forbid import forbidden_use
from graders.runtimes.python.session import PLAIN
from graders.sandbox.backend import Sandbox
from graders.sandbox.steps import Surroundings
from graders.verdict import CheckResult, Mistake, Verdict


@dataclass(frozen=True, eq=False)
class Code(Question):
    solution: str
    checks: tuple[Check, ...]
    surroundings: Surroundings = PLAIN
    forbid: tuple[str, ...] = ()
    inputs: str = ""  # the source of inputs.py
    mistakes: tuple[WrongAnswer, ...] = ()
    all_or_nothing: bool = False
    unbounded: tuple[str, ...] = ()  # calls in which N may be any size

    runs_code = runnable = traceable_unsolved = True

    @cached_property
    def names(self) -> Names:
        return Names.of(self.solution, self.surroundings.setup)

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

    def answer_program(self, answer: str) -> Program:
        return Program(answer, self.surroundings, self.names)

    def wrong_answers(self, sandbox: Sandbox, variant: int = 0) -> list[str]:
        return [*(wrong.source for wrong in self.mistakes), self.solution.replace("return ", "", 1)]

    def judge(self, trial: Trial, rounds: list[Round], sandbox: Sandbox) -> Verdict:
        error = trial.error
        crash = [(feedback.failure(say("runs"), error, trial.source), 1.0)] if error else []
        if error and error.type in SYNTAX_ERRORS:
            return replace(Verdict.weigh(crash, behaviour="syntax"), summary=say("syntax-error"))

        results = trial.run_all(rounds)
        checks = feedback.on_checks(results, trial.source)
        if not error and all(check.passed for check, _ in checks):
            if skipped := self.skipped_work(trial, rounds, self.reference(sandbox)):
                failure = CheckResult(say("computes"), False, say(skipped))
                checks.append((failure, sum(points for _, points in checks)))
            return Verdict.weigh(checks, behaviour=skipped)

        mistake = recognise(results, self.known_results(sandbox))
        if not mistake and diagnosis.can_be_diagnosed(results):
            clue = diagnosis.leftover_state(self.reference(sandbox), trial, results)
            if self.inputs and not clue:
                clue = diagnosis.smallest_failure(trial, results, self.small_rounds(sandbox))
            checks += [(clue, 0)] if clue else []
        verdict = Verdict.weigh(crash + checks, mistake, feedback.behaviour(results))
        return replace(verdict, checks=feedback.without_repeats(verdict.checks))

    def skipped_work(self, trial: Trial, rounds: list[Round], reference: Reference) -> str:
        """The key of a message, if the program has passed every check without doing the work."""
        if any(prints_constants(trial.source, round_, reference) for round_ in rounds):
            return "printed-constants"
        is_limited = self.unbounded and fails_past_its_limit(reference, trial, self.unbounded)
        return "size-bound" if is_limited else ""

    @once
    def reference(self, sandbox: Sandbox) -> Reference:
        return Reference(sandbox, self.solution, self.surroundings, self.checks)

    @once
    def rounds(self, sandbox: Sandbox) -> list[Round]:
        checks = [
            replace(check, title=check.title or say("check", number=number))
            for number, check in zip(positions(self.checks), self.checks, strict=True)
        ]
        if self.inputs:
            checks += inputs.hidden_checks(self.reference(sandbox), self.inputs)
        return self.reference(sandbox).rounds(checks)

    @once
    def small_rounds(self, sandbox: Sandbox) -> list[Round]:
        small = inputs.small_checks(self.reference(sandbox), self.inputs, self.rounds(sandbox))
        return self.reference(sandbox).answerable(small)

    @once
    def known_results(self, sandbox: Sandbox) -> list[tuple[Mistake, list[RoundResult]]]:
        def results(wrong: WrongAnswer) -> tuple[Mistake, list[RoundResult]]:
            with self.reference(sandbox).trial(wrong.source) as trial:
                return wrong.mistake, trial.run_all(self.rounds(sandbox))

        # The first wrong answer waits for them all. The context says who may call a run off.
        context = copy_context()
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            return [*threads.map(lambda wrong: context.copy().run(results, wrong), self.mistakes)]
