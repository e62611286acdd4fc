"""Looks for signs that a program which has passed every check suits those checks alone."""

from contextlib import suppress

from graders.programs.fitted.limits import stops_short
from graders.programs.fitted.memorised import is_memorised
from graders.programs.fitted.order import is_order_bound
from graders.programs.reference import Reference
from graders.programs.trial import Round, Trial
from graders.syntax import UNREADABLE


def objection(
    reference: Reference, trial: Trial, rounds: list[Round], unbounded: tuple[str, ...]
) -> str | None:
    """The key of a message, if there is one to make."""
    with suppress(*UNREADABLE):  # Python cannot write out every tree that it can run
        if is_memorised(reference, trial, rounds):
            return "memorised"
    if unbounded and stops_short(reference, trial, unbounded):
        return "size-bound"
    return "order-bound" if is_order_bound(reference, trial, rounds) else None
