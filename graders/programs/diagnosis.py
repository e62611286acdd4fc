"""Runs a wrong program again, to say more than its failed checks do."""

import math
from dataclasses import replace

from graders.messages import say
from graders.programs import feedback
from graders.programs.reference import Reference
from graders.programs.trial import Round, RoundResult, Trial
from graders.runtimes.python.errors import UNDEFINED_NAME
from graders.verdict import CheckResult


def can_be_diagnosed(results: list[RoundResult]) -> bool:
    errors = [outcome.error for result in results for outcome in result.outcomes]
    return not any(error and (error.fatal or error.type == UNDEFINED_NAME) for error in errors)


def leftover_state(
    reference: Reference, trial: Trial, results: list[RoundResult]
) -> CheckResult | None:
    """Explain a call that fails only after others, which a learner could not reproduce."""
    calls = [
        (result, index) for result in results for index in range(len(result.round.check.calls))
    ]
    failed = [(result, index) for result, index in calls if index in result.failures]
    if not failed or failed[0] == calls[0] or failed[0][0].round.check.hidden:
        return None
    result, index = failed[0]
    alone = result.round.check.on([result.round.check.calls[index]])
    step, expected = result.round.steps[index], result.round.expected[index]
    with reference.trial(trial.source, trial.session.forbid) as fresh:
        passes = fresh.passes(Round(alone, (step,), (expected,)))
    return CheckResult(say("repeatable"), False, say("leftover-state")) if passes else None


def smallest_failure(
    trial: Trial, results: list[RoundResult], small: list[Round]
) -> CheckResult | None:
    """A short input on which the program fails, unless the checks show a shorter one."""
    shown = [
        len(result.round.check.inputs[index])
        for result in results
        for index in result.failures
        if not result.round.check.hidden
    ]
    for round_ in small:
        found = feedback.judge(trial.run(round_), trial.source)
        if example := found.example:
            is_shorter = len(example.call or example.stdin) < min(shown, default=math.inf)
            return replace(found, title=say("smallest")) if is_shorter else None
    return None
