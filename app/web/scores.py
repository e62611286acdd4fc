"""How scores and totals look, the same on every page."""

from flask import Flask
from flask_babel import gettext as _
from markupsafe import Markup

from app.services.scoring.sheets import TOTAL_DECIMALS, Score, Total
from app.translations.formats import percent


def tone(score: Score) -> str:
    return "good" if score.solved else "warn" if score.value else "bad"


def figure(shown: Score | Total) -> Markup:
    """The percentage, and dots while it is not final."""
    decimals = TOTAL_DECIMALS if isinstance(shown, Total) else 0
    text = "" if shown.value is None else percent(shown.value, decimals)
    if not shown.pending:
        return Markup.escape(text or "–")
    dots = Markup('{0}<span title="{1}" role="img" aria-label="{1}">…</span>')
    return dots.format(text, _("not final: an answer awaits its score"))


def init_app(app: Flask) -> None:
    app.add_template_filter(tone)
    app.add_template_filter(figure)
