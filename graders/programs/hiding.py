"""Hides some of the inputs of a task whose author has hidden none."""

import math
from collections.abc import Sequence
from dataclasses import replace

from graders.programs.checks import Check


def hide_last_third(checks: Sequence[Check], exempt: Sequence[bool]) -> list[Check]:
    """The checks, with one that is partly hidden split in two.

    Empty input and the exempt checks are always shown, and do not count.
    """
    others = (check for check, is_exempt in zip(checks, exempt, strict=True) if not is_exempt)
    count = sum(bool(text) for check in others for text in check.inputs)
    to_show = count - math.ceil(count / 3) if count > 1 else count
    parts = []
    for check, is_exempt in zip(checks, exempt, strict=True):
        shown: list[str] = []
        hidden: list[str] = []
        for text in check.inputs:
            counts = bool(text) and not is_exempt
            to_show -= counts
            (hidden if counts and to_show < 0 else shown).append(text)
        if shown:
            parts.append(replace(check.on(shown, bool(check.calls)), hidden=False))
        if hidden:
            parts.append(replace(check.on(hidden, bool(check.calls)), continues=bool(shown)))
    return parts
