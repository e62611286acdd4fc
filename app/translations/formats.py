"""A course's texts, and percentages, in the language of the current request or command."""

from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_percent
from flask_babel import get_locale

from graders.text import Text, pick
from graders.verdict import rounded_down


def language() -> str:
    return str(get_locale())


def localised(text: Text) -> str:
    """A course's or a verdict's text in the reader's language."""
    return pick(text, language())


def percent(share: float, decimals: int = 0) -> str:
    return _percent(rounded_down(share, decimals), language())


@lru_cache(maxsize=4096)  # a large grid shows the same few values thousands of times
def _percent(percentage: float, language: str) -> str:
    share = Decimal(str(percentage)) / 100
    return format_percent(share, locale=language, decimal_quantization=False)
