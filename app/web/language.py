"""Which language a request is answered in."""

from gettext import NullTranslations

from flask import Flask, current_app, has_request_context, request
from flask_babel import Babel, Domain

from app.translations.catalogues import catalogue
from app.translations.formats import language, localised, percent
from graders.text import LANGUAGES

COOKIE = "language"


def _choose() -> str:
    if not has_request_context():
        return str(current_app.config["TERMINAL_LANGUAGE"])
    # best_match would rank an exact "en" above a preferred "de-AT".
    accepted = [tag[:2].lower() for tag, quality in request.accept_languages if quality]
    preferred = [request.cookies.get(COOKIE), *accepted]
    return next((tag for tag in preferred if tag in LANGUAGES), None) or LANGUAGES[0]


class Catalogues(Domain):
    def get_translations(self) -> NullTranslations:
        return catalogue(language())


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=_choose).domain_instance = Catalogues()  # type: ignore[no-untyped-call]
    app.add_template_global(language)
    app.add_template_filter(localised)
    app.add_template_filter(percent)
