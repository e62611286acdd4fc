"""Names a learner's mistake by finding the known wrong program that behaves like theirs."""

import math
from dataclasses import dataclass, replace

from graders.once import once
from graders.programs.checks import is_judged_by_output
from graders.programs.trial import RoundResult
from graders.runtimes.python.errors import OVERFLOW
from graders.sandbox.replies import Outcome
from graders.sandbox.values import leaves
from graders.verdict import Mistake

# Wrong algorithms are often unstable, so rounding errors grow and a long run may go its own way.
TOLERANCE = 1e-7
MOST = 0.75


@dataclass(frozen=True)
class WrongAnswer:
    mistake: Mistake
    source: str


def recognise(
    results: list[RoundResult], known: list[tuple[Mistake, list[RoundResult]]]
) -> Mistake | None:
    """The mistake that accounts for the first failed check, and for most calls of the same code.

    Other functions do not count against it, as they may hold a second mistake.
    """
    failed = [result for result in results if result.failures]
    if not failed:
        return None
    first = min(failed, key=lambda p: (not p.round.check.calls, p.round.check.hidden))
    tested = {first.round.steps[index].names for index in first.failures}

    best, best_score = None, 0
    for mistake, theirs in known:
        alike = likeness(theirs[results.index(first)], first)
        if False in alike.values() or not any(map(alike.get, first.failures)):
            continue
        everywhere = [
            (result.round.steps[index].names in tested, same)
            for model, result in zip(theirs, results, strict=True)
            for index, same in likeness(model, result).items()
        ]
        related = [same for is_related, same in everywhere if is_related]
        score = sum(same for _, same in everywhere)
        if sum(related) >= MOST * len(related) and score > best_score:
            best, best_score = mistake, score
    return best


def likeness(model: RoundResult, result: RoundResult) -> dict[int, bool]:
    """For each step, whether the two behave alike. Left out where just one has overflowed."""
    check = replace(result.round.check, tolerance=result.round.check.tolerance or TOLERANCE)
    steps = zip(result.round.expected, model.outcomes, result.outcomes, strict=False)
    alike = {}
    for index, (expected, ours, theirs) in enumerate(steps):
        if overflowed(ours) or overflowed(theirs):
            if overflowed(ours) and overflowed(theirs):
                alike[index] = True
        elif is_judged_by_output(expected) and not ours.error:
            alike[index] = check.accepts(ours, theirs) and bool(ours.output) == bool(theirs.output)
        else:
            alike[index] = check.accepts(replace(ours, output=""), theirs)
    return alike


@once
def overflowed(outcome: Outcome) -> bool:
    """Plain Python raises an error where numpy goes on with inf or nan."""
    if outcome.error:
        return outcome.error.type == OVERFLOW
    return any(isinstance(v, float) and not math.isfinite(v) for v in leaves(outcome.value))
