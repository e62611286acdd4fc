"""Writes an expected and an actual result so that a reader sees where they differ."""

import unicodedata
from collections.abc import Callable
from itertools import takewhile, zip_longest
from operator import eq

from graders.compare.values import UNORDERED, order
from graders.sandbox.replies import Box, Value
from graders.sandbox.values import SHOWN_LENGTH, shorten, show

LEAD = 40  # characters kept before a difference that would be cut off
NOTHING = Box("nothing", (), "(nothing)")
INVISIBLE = "\u034f\u115f\u1160\u2800\u3164\uffa0" + "".join(map(chr, range(0xFE00, 0xFE10)))


def contrast_texts(ours: str, theirs: str) -> tuple[str, str]:
    at = sum(takewhile(bool, map(eq, ours, theirs)))
    start = at - LEAD if at > SHOWN_LENGTH - LEAD else 0
    only_spacing = ours.split() == theirs.split() or ours.replace(" ", "") == theirs.replace(
        " ", ""
    )

    def visible(text: str) -> str:
        chars = [*map(escaped, text[start : start + SHOWN_LENGTH + 1])]
        if at < len(text) and ours and theirs and may_be_lookalike(text[at]):
            chars[at - start] += f"⟨U+{ord(text[at]):04X}⟩"
        shown = "…" * bool(start) + "".join(chars)
        return shorten(shown.replace(" ", "␣") if only_spacing else shown, SHOWN_LENGTH + LEAD)

    return visible(ours), visible(theirs)


def escaped(char: str) -> str:
    return char if char.isprintable() and char not in INVISIBLE else ascii(char)[1:-1]


def may_be_lookalike(char: str) -> bool:
    """As a Cyrillic а is of a, and – of -."""
    is_plain = char.isascii() or unicodedata.name(char, "").startswith("LATIN")
    return escaped(char) == char and not is_plain


def contrast_values(
    ours: Value, theirs: Value, agree: Callable[[Value, Value], bool]
) -> tuple[str, str]:
    """If the two are cut or rounded to the same text, the first part that differs is shown."""
    shown = show(ours), show(theirs)
    if shown[0] != shown[1]:
        return contrast_texts(*shown)
    if not (isinstance(ours, Box) and isinstance(theirs, Box)):
        return contrast_texts(repr(ours), repr(theirs))
    items = (
        sorted(box.items, key=order) if box.kind in UNORDERED else box.items
        for box in (ours, theirs)
    )
    for index, (one, other) in enumerate(zip_longest(*items, fillvalue=NOTHING)):
        if not agree(one, other):
            texts = contrast_values(one, other, agree)
            return f"[{index}] {texts[0]}", f"[{index}] {texts[1]}"
    return f"{ours.kind}: {shown[0]}", f"{theirs.kind}: {shown[1]}"
