"""Reads typed answers, undoing what keyboards and tablets do to them."""

import re
from decimal import Decimal

STRAIGHT = str.maketrans("“”„«»‘’‚−–×·\u00a0\u202f", '"""""\'\'\'--**  ', "\ufeff\u200b")
DIGITS = r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]{1,3})?"
NUMBER = re.compile(rf"([-+]?{DIGITS})(?:/({DIGITS}))?(%?)\.?", re.IGNORECASE)
GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
MAX_LENGTH = 100


def straighten(answer: str) -> str:
    return answer.translate(STRAIGHT).strip()


def read_number(answer: str) -> float | None:
    """Takes 0.5, 0,5, .5, 1/2, 50 % and 1.234,5. A lone mark is a decimal one."""
    text = re.sub(r"(?<![0-9])\s|\s(?![0-9])|\s(?=[0-9]{3}(?![0-9]))", "", straighten(answer)[:999])
    if (grouped := GROUPED.fullmatch(text)) and len(re.findall("[.,]", text)) > 1:
        text = text.replace(grouped[1], "")
    if len(text) > MAX_LENGTH or not (match := NUMBER.fullmatch(text)):
        return None
    top, bottom = (Decimal(part.replace(",", ".")) for part in (match[1], match[2] or "1"))
    return float(top / bottom / (100 if match[3] else 1)) if bottom else None
