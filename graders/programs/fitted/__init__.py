"""Looks for signs that a program which has passed every check suits those checks alone."""

from contextlib import suppress
from dataclasses import replace

from graders.messages import say
from graders.programs import feedback
from graders.programs.fitted.limits import stops_short
from graders.programs.fitted.printed import prints_constants
from graders.programs.fitted.rules import fault, is_patched
from graders.programs.reference import Reference
from graders.programs.similar.subject import Subject, subjects
from graders.programs.trial import Round, Trial
from graders.runtimes.python.syntax import UNREADABLE
from graders.verdict import CheckResult, Example


def objection(
    reference: Reference, trial: Trial, rounds: list[Round], unbounded: tuple[str, ...]
) -> CheckResult | None:
    has_hidden = any(round_.check.hidden for round_ in rounds)
    for subject in subjects(reference, tuple(rounds)):
        with suppress(*UNREADABLE):  # Python cannot write out every tree that it can run
            if why := doubt(trial, subject, has_hidden):
                # Beside hidden checks, a variant may hold some of their data.
                example = None if has_hidden else failing_example(trial, subject)
                return replace(objecting(why), example=example)
    is_limited = unbounded and stops_short(reference, trial, unbounded)
    return objecting("size-bound") if is_limited else None


def doubt(trial: Trial, subject: Subject, has_hidden: bool) -> str | None:
    """Hidden checks are the author's word on what else must work, and leave only patches."""
    for example in subject.shown:
        if not example.text and prints_constants(trial.source, example, subject.reference):
            return "memorised"
    if has_hidden:
        return "memorised" if is_patched(trial, subject) else None
    return fault(trial, subject)


def failing_example(trial: Trial, subject: Subject) -> Example | None:
    for played in map(trial.play, subject.spare()):
        if played.outcomes[0].took_too_long:
            break
        if example := feedback.judge(played, trial.source).example:
            return example
    return None


def objecting(why: str) -> CheckResult:
    return CheckResult(say("general"), False, say(why))
