"""A lesson's listings, which a learner can edit and run."""

import hashlib
from http import HTTPStatus

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.learn.limits import run_limit, written_at
from app.services.learning import drafts, running
from app.site import site
from app.translations.formats import language
from app.web.access import may
from app.web.content import folder_url
from exercises.pages import Listing, render_lesson
from graders.text import LANGUAGES

bp = Blueprint("listings", __name__, url_prefix="/lessons/<lesson_id>/listings")


@bp.app_template_filter()
def draft_name(listing: Listing) -> str:
    """A hash of the listing's source, so that a draft survives when listings are reordered."""
    return hashlib.sha256(listing.source.encode() + bytes(listing.twins)).hexdigest()[:16]


@bp.post("/<int:number>")
@run_limit
def run(lesson_id: str, number: int) -> str:
    code = request.form["code"]
    outcome = running.run_listing(may(), may().open_lesson(lesson_id), language(), number, code)
    return render_template("learn/run.html", outcome=outcome, source=code)


@bp.put("/<name>/draft")
def save_draft(lesson_id: str, name: str) -> ResponseReturnValue:
    lesson = may().open_lesson(lesson_id)
    names = (
        draft_name(block)
        for each in (language(), *LANGUAGES)  # another tab may have switched the language
        for section in render_lesson(lesson, each, site.sandbox, folder_url(lesson.id)).sections
        for block in section.blocks
        if isinstance(block, Listing)
    )
    if name not in names:
        abort(HTTPStatus.NOT_FOUND)
    drafts.save_listing(may().learner, lesson, name, request.form["answer"], written_at())
    return "", HTTPStatus.NO_CONTENT
