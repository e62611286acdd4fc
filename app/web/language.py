"""Which language a request is answered in."""

from functools import cache
from gettext import NullTranslations

from babel.numbers import format_percent
from flask import Flask, current_app, has_request_context, request
from flask_babel import Babel, Domain, get_locale

from app.translations import catalogue
from graders.text import LANGUAGES, Text, pick

COOKIE = "language"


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


def _choose() -> str:
    if not has_request_context():
        return str(current_app.config["TERMINAL_LANGUAGE"])
    # best_match would rank an exact "en" above a preferred "de-AT".
    accepted = [tag[:2].lower() for tag, quality in request.accept_languages if quality]
    wishes = [request.cookies.get(COOKIE), *accepted]
    return next((wish for wish in wishes if wish in LANGUAGES), None) or LANGUAGES[0]


class Catalogues(Domain):
    def get_translations(self) -> NullTranslations:
        return catalogue(language())


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=_choose).domain_instance = Catalogues()  # type: ignore[no-untyped-call]
    app.add_template_global(language)
    app.add_template_filter(localised)
    app.add_template_filter(percent)
