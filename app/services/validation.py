"""Reading what somebody has typed into a field."""

import unicodedata
from http import HTTPStatus

from flask_babel import gettext as _

from app.errors import RefusalError
from graders.compare.letters import composed
from graders.compare.typed import read_number
from graders.question import MAX_ANSWER_LENGTH

MAX_NAME_LENGTH = 200
MAX_COMMENT_LENGTH = 10_000
MAX_MINUTES = 7 * 24 * 60


def share(percent: str) -> float:
    """Parse a percentage, with or without a percent sign, into a number from 0 to 1."""
    value = None if "/" in percent else read_number(percent.replace("%", ""))
    if value is None or not 0 <= value <= 100:
        raise RefusalError(_("A percentage is a number from 0 to 100."))
    return round(value / 100, 9)


def minutes(typed: str, least: int) -> int:
    value = read_number(typed)
    if value is None or not least <= value <= MAX_MINUTES or value % 1:
        limits = {"least": least, "most": MAX_MINUTES}
        raise RefusalError(_("Minutes are a whole number from %(least)d to %(most)d.", **limits))
    return int(value)


def comment(typed: str) -> str:
    text = typed.replace("\r\n", "\n").replace("\0", "").strip()
    if len(text) > MAX_COMMENT_LENGTH:
        message = _("A comment can have at most %(limit)d characters.", limit=MAX_COMMENT_LENGTH)
        raise RefusalError(message)
    return text


def storable(text: str) -> str:
    """Normalise the line ends of an answer, draft or program. Refuse one that cannot be stored."""
    text = text.replace("\r\n", "\n")
    if len(text) > MAX_ANSWER_LENGTH:
        message = _("An answer can have at most %(limit)d characters.", limit=MAX_ANSWER_LENGTH)
        raise RefusalError(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    if "\0" in text:  # PostgreSQL cannot store it
        raise RefusalError(_("This is not text: it contains a null character."))
    return text


def name(typed: str) -> str:
    visible = "".join(" " if unicodedata.category(char) == "Cc" else char for char in typed)
    text = composed(" ".join(visible.split()))
    if not text:
        raise RefusalError(_("Please enter a name."))
    if len(text) > MAX_NAME_LENGTH:
        message = _("A name can have at most %(limit)d characters.", limit=MAX_NAME_LENGTH)
        raise RefusalError(message)
    return text
