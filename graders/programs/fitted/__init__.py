"""Looks for signs that a program which has passed every check suits those checks alone."""

from contextlib import suppress
from dataclasses import replace

from graders.messages import say
from graders.programs import feedback
from graders.programs.fitted.limits import stops_short
from graders.programs.fitted.printed import prints_constants
from graders.programs.fitted.rules import is_patched, suits_examples
from graders.programs.reference import Reference
from graders.programs.similar.subject import Subject, subjects
from graders.programs.trial import Round, Trial
from graders.syntax import UNREADABLE
from graders.verdict import CheckResult


def objection(
    reference: Reference, trial: Trial, rounds: list[Round], unbounded: tuple[str, ...]
) -> CheckResult | None:
    has_hidden = any(round_.check.hidden for round_ in rounds)
    for subject in subjects(reference, tuple(rounds)):
        with suppress(*UNREADABLE):  # Python cannot write out every tree that it can run
            if why := doubt(trial, subject, has_hidden):
                spare = [] if has_hidden else subject.spare()  # they may hold hidden data
                results = (feedback.judge(trial.play(round_), trial.source) for round_ in spare)
                example = next((result.example for result in results if result.example), None)
                return replace(failed(why), example=example)
    return failed("size-bound") if unbounded and stops_short(reference, trial, unbounded) else None


def doubt(trial: Trial, subject: Subject, has_hidden: bool) -> str | None:
    """Hidden checks are the author's word on what else must work, and leave only patches."""
    for example in subject.shown:
        if not example.text and prints_constants(trial.source, example, subject.reference):
            return "memorised"
    if has_hidden:
        return "memorised" if is_patched(trial, subject) else None
    return suits_examples(trial, subject)


def failed(why: str) -> CheckResult:
    return CheckResult(say("general"), False, say(why))
