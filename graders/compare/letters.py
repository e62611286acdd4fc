"""An ä may be stored as one character, or as an a and its dots. Both are the same letter."""

import re
import unicodedata

# No script piles up this many marks, and the time to sort them grows with their number squared.
SIGN = r"[^\w\s!-~]"
PILE = re.compile(f"((?<!{SIGN}){SIGN}{{30,}}+)")


def composed(text: str) -> str:
    """In Unicode's form NFC, but for piles of marks."""
    if unicodedata.is_normalized("NFC", text):  # which ends at the first mark out of order
        return text
    parts = PILE.split(text)
    parts[::2] = (unicodedata.normalize("NFC", part) for part in parts[::2])
    return "".join(parts)
