"""Names a learner's mistake by finding the known wrong program that behaves like theirs."""

import math
from dataclasses import dataclass, replace

from graders.programs.checks import speaks_by_printing
from graders.programs.trial import Round
from graders.sandbox.replies import Outcome
from graders.values import leaves
from graders.verdict import Mistake

Results = dict[Round, list[Outcome]]

# Wrong algorithms are often unstable, so rounding errors grow and a long run may go its own way.
TOLERANCE = 1e-7
MOST = 0.75


@dataclass(frozen=True)
class WrongAnswer:
    mistake: Mistake
    source: str


def recognise(results: Results, known: list[tuple[Mistake, Results]]) -> Mistake | None:
    """The mistake that accounts for the first failed check, and for most calls of the same code.

    Other functions do not count against it, as they may hold a second mistake.
    """
    failed = [round_ for round_, outcomes in results.items() if round_.failures(outcomes)]
    if not failed:
        return None
    first = min(failed, key=lambda round_: (not round_.check.calls, round_.check.hidden))
    wrong = first.failures(results[first])
    tested = {first.steps[index].names for index in wrong}

    best, best_score = None, 0
    for mistake, theirs in known:
        alike = likeness(first, theirs[first], results[first])
        if False in alike.values() or not any(map(alike.get, wrong)):
            continue
        everywhere = [
            (round_.steps[index].names in tested, same)
            for round_ in results
            for index, same in likeness(round_, theirs[round_], results[round_]).items()
        ]
        related = [same for is_related, same in everywhere if is_related]
        score = sum(same for _, same in everywhere)
        if sum(related) >= MOST * len(related) and score > best_score:
            best, best_score = mistake, score
    return best


def likeness(round_: Round, known: list[Outcome], outcomes: list[Outcome]) -> dict[int, bool]:
    """For each step, whether the two behave alike. Left out where just one has blown up."""
    check = replace(round_.check, tolerance=round_.check.tolerance or TOLERANCE)
    alike = {}
    for index, (expected, ours, theirs) in enumerate(zip(round_.expected, known, outcomes)):  # noqa: B905
        if blew_up(ours) or blew_up(theirs):
            if blew_up(ours) and blew_up(theirs):
                alike[index] = True
        elif speaks_by_printing(expected) and not ours.error:
            alike[index] = check.accepts(ours, theirs) and bool(ours.output) == bool(theirs.output)
        else:
            alike[index] = check.accepts(replace(ours, output=""), theirs)
    return alike


def blew_up(outcome: Outcome) -> bool:
    """Plain Python raises an error where numpy goes on with inf or nan."""
    if outcome.error:
        return outcome.error.type == "OverflowError"
    return any(isinstance(v, float) and not math.isfinite(v) for v in leaves(outcome.value))
