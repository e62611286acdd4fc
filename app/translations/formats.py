"""A course's texts, and percentages, in the language of the current request or command."""

from functools import cache

from babel.numbers import format_percent
from flask_babel import get_locale

from graders.text import Text, pick


def language() -> str:
    return str(get_locale())


def localised(text: Text) -> str:
    """A course's or a verdict's text in the reader's language."""
    return pick(text, language())


def percent(share: float) -> str:
    return _percent(round(share, 2), language())


@cache  # a large grid shows the same few values thousands of times
def _percent(share: float, language: str) -> str:
    return format_percent(share, locale=language)
