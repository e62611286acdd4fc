"""Reads typed answers, undoing what keyboards and tablets do to them."""

import re
import sys
from decimal import Decimal
from fractions import Fraction

DASHES = "‐‑‒–—―−⁃⁒⁻₋˗֊־᠆⸗⸚⸺⸻⹀﹘﹣－︱︲⎯➖〜〰゠᐀⹝𐺭"
SPACES = "\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
STRAIGHT = str.maketrans(
    {
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("‘’‚", "'"),
        **dict.fromkeys("×·", "*"),
        **dict.fromkeys(DASHES, "-"),
        **dict.fromkeys(SPACES, " "),
        **dict.fromkeys("\ufeff\u200b\u2060\u00ad", ""),
    }
)
DIGITS = r"(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]+)(?:e[-+]?[0-9]{1,3})?"
NUMBER = re.compile(rf"([-+]?{DIGITS})(?:/({DIGITS}))?(%?)\.?", re.IGNORECASE)
GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
# A space, apostrophe or underscore before three digits, or after three decimals, only groups them.
GROUPED_DECIMALS = re.compile(r"[.,][0-9]{3,}(?:[\s'_][0-9]+)+")
NEEDLESS = re.compile(r"(?<![0-9])\s|\s(?![0-9])|(?<=[0-9])[\s'_](?=[0-9]{3}(?![0-9]))")
MAX_LENGTH = 4000


def straighten(answer: str) -> str:
    return answer.translate(STRAIGHT).strip()


def read_exactly(answer: str) -> Fraction | None:
    """Takes 0.5, 0,5, .5, 1/2, 50 %, 1.234,5 and 3.141 59. A lone mark is a decimal one."""
    text = " ".join(straighten(answer).split())
    if len(text) > MAX_LENGTH:
        return None
    text = GROUPED_DECIMALS.sub(lambda decimals: re.sub("[ '_]", "", decimals[0]), text)
    text = NEEDLESS.sub("", text)
    if (grouped := GROUPED.fullmatch(text)) and len(re.findall("[.,]", text)) > 1:
        text = text.replace(grouped[1], "")
    if not (match := NUMBER.fullmatch(text)):
        return None
    top, bottom = (Fraction(Decimal(n.replace(",", "."))) for n in (match[1], match[2] or "1"))
    return top / bottom / (100 if match[3] else 1) if bottom else None


def read_number(answer: str) -> float | None:
    """The nearest float, if there is one."""
    value = read_exactly(answer)
    return None if value is None or abs(value) > sys.float_info.max else float(value)


def as_decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator
