"""Runs a wrong program again, to say more than its failed checks do."""

import math
from dataclasses import replace

from graders.messages import say
from graders.programs import feedback
from graders.programs.reference import Reference
from graders.programs.trial import Played, Round, Trial
from graders.verdict import CheckResult


def are_worth_seeking(results: list[Played]) -> bool:
    errors = [outcome.error for played in results for outcome in played.outcomes]
    return not any(error and (error.fatal or error.type == "NameError") for error in errors)


def leftover_state(reference: Reference, trial: Trial, results: list[Played]) -> CheckResult | None:
    """A call that fails only after others cannot be reproduced from the feedback."""
    calls = [
        (played, index) for played in results for index in range(len(played.round.check.calls))
    ]
    failed = [(played, index) for played, index in calls if index in played.failures]
    if not failed or failed[0] == calls[0] or failed[0][0].round.check.hidden:
        return None
    played, index = failed[0]
    alone = played.round.check.on([played.round.check.calls[index]])
    step, expected = played.round.steps[index], played.round.expected[index]
    with reference.trial(trial.source, trial.session.forbid) as fresh:
        passes = fresh.passes(Round(alone, (step,), (expected,)))
    return CheckResult(say("repeatable"), False, say("leftover-state")) if passes else None


def smallest_failure(trial: Trial, results: list[Played], small: list[Round]) -> CheckResult | None:
    """A short input on which the program gives a wrong value, if that would be news."""
    shown = [
        len(played.round.check.inputs[index])
        for played in results
        for index in played.failures
        if not played.round.check.hidden
    ]
    for round_ in small:
        found = feedback.judge(trial.play(round_), trial.source)
        if example := found.example:
            is_news = len(example.call or example.stdin) < min(shown, default=math.inf)
            return replace(found, title=say("smallest")) if is_news else None
    return None
