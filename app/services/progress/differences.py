"""What changed from one answer to the next, line by line."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import Literal

CONTEXT = 2  # unchanged lines around each change
# Comparing can take cubic time, so a longer changed stretch is shown as replaced as a whole.
MAX_COMPARED_LINES = 300


@dataclass(frozen=True)
class Line:
    change: Literal["kept", "removed", "added"]
    number: int  # in the old answer if removed, otherwise in the new one
    start: str
    middle: str = ""  # the part that differs from the line's counterpart
    end: str = ""


def between(old_answer: str, new_answer: str) -> list[list[Line]]:
    """The hunks of a diff, each with its context lines. Empty if the answers are the same."""
    old, new = old_answer.rstrip().split("\n"), new_answer.rstrip().split("\n")
    head, tail = _shared_ends(old, new)
    skip, keep = max(0, head - CONTEXT), max(0, tail - CONTEXT)
    old, new = old[skip : len(old) - keep], new[skip : len(new) - keep]
    if max(len(old), len(new)) > MAX_COMPARED_LINES:
        return [_replaced(old, new, skip, skip)]

    stretches = []
    for steps in SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT):
        lines: list[Line] = []
        for step, old_from, old_to, new_from, new_to in steps:
            before, after = old[old_from:old_to], new[new_from:new_to]
            if step == "equal":
                lines += [Line("kept", *each) for each in enumerate(after, skip + new_from + 1)]
            else:
                lines += _replaced(before, after, skip + old_from, skip + new_from)
        stretches.append(lines)
    return stretches


def _replaced(old: list[str], new: list[str], old_offset: int, new_offset: int) -> list[Line]:
    paired = len(old) == len(new)
    return [
        *(
            Line("removed", old_offset + index + 1, *_parts(text, new[index] if paired else text))
            for index, text in enumerate(old)
        ),
        *(
            Line("added", new_offset + index + 1, *_parts(text, old[index] if paired else text))
            for index, text in enumerate(new)
        ),
    ]


def _parts(text: str, counterpart: str) -> tuple[str, str, str]:
    head, tail = _shared_ends(text, counterpart)
    return text[:head], text[head : len(text) - tail], text[len(text) - tail :]


def _shared_ends(one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    """How many items the two share at the start, and how many of the rest at the end."""
    head = sum(takewhile(bool, map(eq, one, other)))
    return head, sum(takewhile(bool, map(eq, one[head:][::-1], other[head:][::-1])))
