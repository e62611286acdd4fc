"""The learner's pages."""

import logging
from http import HTTPStatus
from typing import Any

from flask import Blueprint, current_app, render_template
from flask_babel import gettext as _

from app.errors import RefusalError
from app.learn import attempts, lessons, tasks, visit
from app.services import attempts as attempt_service
from app.services import drafts
from app.site import site
from exercises.errors import CourseError
from exercises.figures.sources import has_model_figure
from graders.explain import explain
from graders.question import BrokenTaskError
from graders.sandbox.backend import SandboxError
from graders.values import shorten

bp = Blueprint("learn", __name__)
for part in (lessons, tasks, attempts):
    bp.register_blueprint(part.bp)
for function in (visit.anchor, visit.prose, visit.python, explain, shorten, has_model_figure):
    bp.add_app_template_filter(function)
bp.add_app_template_filter(visit.around_gaps)
for value in (visit.may, visit.if_it_runs, attempt_service.feedback, attempt_service.fault_message):
    bp.add_app_template_global(value)
bp.add_app_template_global(lambda: site.sandbox, "sandbox")

log = logging.getLogger(__name__)


@bp.get("/")
def index() -> str:
    return render_template("learn/home.html", bookmarks=drafts.bookmarks(visit.may().learner))


@bp.errorhandler(SandboxError)
@bp.errorhandler(BrokenTaskError)
@bp.errorhandler(CourseError)
def cannot_run(error: Exception) -> Any:
    """The cause may quote a solution, so it goes to the instructor's terminal alone."""
    log.error("Cannot run the course's code: %s", error)
    message = _("The server cannot run this right now. Please tell your instructor.")
    return current_app.handle_user_exception(RefusalError(message, HTTPStatus.SERVICE_UNAVAILABLE))
