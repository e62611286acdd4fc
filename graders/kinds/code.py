"""Write a program: it must behave as the solution does."""

import math
import re
from dataclasses import dataclass, replace

from graders.messages import say
from graders.once import once
from graders.programs import feedback, inputs
from graders.programs.checks import Check
from graders.programs.forbid import forbidden_use
from graders.programs.limits import stops_short
from graders.programs.memorised import is_memorised
from graders.programs.mistakes import WrongAnswer, recognise
from graders.programs.prompts import with_prompts_marked
from graders.programs.reference import Reference
from graders.programs.shuffles import shuffled
from graders.programs.trial import Played, Round, Trial
from graders.sandbox.backend import Sandbox
from graders.session import PLAIN, Surroundings
from graders.verdict import CheckResult, Mistake, Verdict

UNREADABLE = {"SyntaxError", "IndentationError", "TabError"}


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
        if any(any(round_.check.stdin) for round_ in rounds):
            printed = " ".join(outcome.output for r in rounds for outcome in r.expected)
            source = with_prompts_marked(source, printed)

        with self.reference(sandbox).trial(source, self.forbid, rounds[0]) as trial:
            verdict = self.judge(trial, rounds, sandbox)
        return (
            replace(verdict, score=0.0) if self.all_or_nothing and not verdict.passed else verdict
        )

    def judge(self, trial: Trial, rounds: list[Round], sandbox: Sandbox) -> Verdict:
        error = trial.start.error
        crash = [(feedback.failure(say("runs"), error, trial.source), 1.0)] if error else []
        if error and error.type in UNREADABLE:
            return Verdict.weigh(crash, behaviour="syntax")

        results = trial.play_all(rounds)
        checks = [(feedback.judge(p, trial.source), p.round.check.points) for p in results]
        if trial.ended_in_order and all(check.passed for check, _ in checks):
            if doubt := self.objection(trial, rounds, self.reference(sandbox)):
                result = CheckResult(say("general"), False, say(doubt))
                checks.append((result, sum(points for _, points in checks)))
            return Verdict.weigh(checks, behaviour="fitted")

        mistake = recognise(results, self.known_results(sandbox))
        if not mistake and (smallest := self.smallest_failure(trial, results, sandbox)):
            checks.append((smallest, 0))
        verdict = Verdict.weigh(crash + checks, mistake, feedback.behaviour(results))
        return replace(verdict, checks=feedback.without_repeats(verdict.checks))

    def objection(self, trial: Trial, rounds: list[Round], reference: Reference) -> str | None:
        """Why a program that has passed every round is not right all the same."""
        if is_memorised(reference, trial, rounds):
            return "memorised"
        if self.unbounded and stops_short(reference, trial, self.unbounded):
            return "size-bound"
        if not any(round_.check.hidden for round_ in rounds):
            others = [other for round_ in rounds for other in shuffled(round_, reference)]
            return None if all(map(trial.passes, others)) else "order-bound"
        return None

    def smallest_failure(
        self, trial: Trial, results: list[Played], sandbox: Sandbox
    ) -> CheckResult | None:
        """A short input on which the program gives a wrong value, if that would be news."""
        errors = [outcome.error for played in results for outcome in played.outcomes]
        if not self.inputs or any(e and (e.fatal or e.type == "NameError") for e in errors):
            return None
        shown = [
            len(played.round.check.inputs[index])
            for played in results
            for index in played.failures
            if not played.round.check.hidden
        ]
        for round_ in self.small_rounds(sandbox):
            found = feedback.judge(trial.play(round_), trial.source)
            if example := found.example:
                is_news = len(example.call or example.stdin) < min(shown, default=math.inf)
                return replace(found, title=say("smallest")) if is_news else None
        return None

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
        known = []
        for wrong in self.mistakes:
            with self.reference(sandbox).trial(wrong.source) as trial:
                known.append((wrong.mistake, trial.play_all(self.rounds(sandbox))))
        return known
