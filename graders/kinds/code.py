"""Write a program: it must behave as the solution does."""

import re
from dataclasses import dataclass, replace

from graders import feedback, inputs
from graders.checks import Check
from graders.forbid import forbidden_use
from graders.memorised import has_memorised
from graders.messages import say
from graders.mistakes import Results, WrongAnswer, recognise
from graders.once import once
from graders.reference import Reference, is_exit
from graders.sandbox.backend import Sandbox
from graders.session import PLAIN, Surroundings
from graders.trial import Round, Trial
from graders.verdict import CheckResult, Mistake, Verdict


@dataclass(frozen=True, eq=False)
class Code:
    solution: str
    checks: tuple[Check, ...]
    surroundings: Surroundings = PLAIN
    forbid: tuple[str, ...] = ()
    inputs: str = ""  # the source of inputs.py
    mistakes: tuple[WrongAnswer, ...] = ()
    all_or_nothing: bool = False

    guessable = False

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        return self.solution

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        source = re.sub(r"\r\n?", "\n", answer.removeprefix("\ufeff"))
        reference, rounds = self.reference(sandbox), self.rounds(sandbox)
        if self.forbid and (breach := forbidden_use(source, self.forbid)):
            return Verdict(0.0, (breach,), behaviour="forbidden")

        with reference.trial(source, self.forbid) as trial:
            error = trial.start.error
            if error and error.type in ("SyntaxError", "IndentationError", "TabError"):
                return Verdict(0.0, (feedback.failure(say("runs"), error, source),), None, "syntax")
            results = play(trial, rounds)
            checks = [(feedback.judge(r, results[r], source), r.check.points) for r in rounds]
            passed = all(check.passed for check, _ in checks)
            # An exit status may be just what the task's first input calls for.
            excused = (
                error and passed and (trial.only_waits or (is_exit(error) and trial.opening.stdin))
            )
            if error and not excused:
                checks.insert(0, (feedback.failure(say("runs"), error, source), 1))
            elif passed and has_memorised(reference, trial, rounds):
                checks.append((CheckResult(say("general"), False, say("memorised")), len(checks)))

            mistake = None if passed else recognise(results, self.known_results(sandbox))
            if not (passed or mistake):
                checks += [(found, 0) for found in self.smallest_failure(trial, results, sandbox)]

        verdict = Verdict.weigh(checks, mistake, "" if passed else feedback.behaviour(results))
        if self.all_or_nothing and not verdict.passed:
            verdict = replace(verdict, score=0.0)
        return replace(verdict, checks=tuple(feedback.without_repeats(list(verdict.checks))))

    def smallest_failure(
        self, trial: Trial, results: Results, sandbox: Sandbox
    ) -> list[CheckResult]:
        """A short input on which the program gives a wrong value, if that would be news."""
        errors = [outcome.error for outcomes in results.values() for outcome in outcomes]
        if not self.inputs or any(e and (e.fatal or e.type == "NameError") for e in errors):
            return []
        shown = [
            len([*round_.check.calls, *round_.check.stdin][index])
            for round_, outcomes in results.items()
            for index in round_.failures(outcomes)
            if not round_.check.hidden
        ]
        for round_ in self.small_rounds(sandbox):
            found = feedback.judge(round_, trial.play(round_), trial.source)
            if found.example and all(
                len(found.example.call or found.example.stdin) < n for n in shown
            ):
                return [replace(found, title=say("smallest"))]
        return []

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
    def known_results(self, sandbox: Sandbox) -> list[tuple[Mistake, Results]]:
        known = []
        for wrong in self.mistakes:
            with self.reference(sandbox).trial(wrong.source) as trial:
                known.append((wrong.mistake, play(trial, self.rounds(sandbox))))
        return known


def play(trial: Trial, rounds: list[Round]) -> Results:
    """Hidden rounds go last, so that one process can serve for all."""
    return {round_: trial.play(round_) for round_ in sorted(rounds, key=lambda r: r.check.hidden)}
