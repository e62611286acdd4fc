"""Hides some of the inputs of a task whose author has hidden none."""

import math
from collections.abc import Sequence
from dataclasses import replace

from graders.programs.checks import Check


def hide_last_third(checks: Sequence[Check], exempt: Sequence[bool]) -> list[Check]:
    """The checks, with one that is partly hidden split in two. Empty input is always shown."""
    count = sum(bool(text) for check in checks for text in check.inputs)
    to_show = count - math.ceil(count / 3) if count > 1 else count
    parts = []
    for check, is_exempt in zip(checks, exempt, strict=True):
        shown: list[str] = []
        hidden: list[str] = []
        for text in check.inputs:
            to_show -= bool(text)
            (hidden if text and to_show < 0 and not is_exempt else shown).append(text)
        if shown:
            parts.append(replace(check.on(shown, bool(check.calls)), hidden=False))
        if hidden:
            parts.append(replace(check.on(hidden, bool(check.calls)), continues=bool(shown)))
    return parts
