"""Tries a program past a limit that it has set itself, where the author says that there is none.

Checks that went past every such limit would make each attempt slow.
"""

import re

from graders.once import once
from graders.programs.checks import last_with
from graders.programs.reference import Reference
from graders.programs.trial import Round, Trial
from graders.runtimes.python.limits import LARGEST, numbers_used


def fails_past_its_limit(reference: Reference, trial: Trial, calls: tuple[str, ...]) -> bool:
    """Make the calls with N above each number that the program uses and the checks do not reach."""
    reached = max(check.largest_number for check in reference.checks)
    limit = max((n for n in numbers_used(trial.source, calls) if reached <= n < LARGEST), default=0)
    # A power of two, so that the solution need be run for few sizes.
    rounds = rounds_at(reference, calls, 2 ** int(limit).bit_length()) if limit else []
    # The time limit was not set for such sizes.
    return any(result.failures and not result.fatal for result in map(trial.run, rounds))


@once
def rounds_at(reference: Reference, calls: tuple[str, ...], size: int) -> list[Round]:
    model = last_with(reference.checks, calls=True)
    checks = [model.on([re.sub(r"\bN\b", str(size), call)]) for call in calls]
    return reference.answerable(checks)
