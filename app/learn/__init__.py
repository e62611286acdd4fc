"""The learner's pages."""

from flask import Blueprint, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from app.learn import assignments, attempts, lessons, listings, tasks, visit
from app.services.grading import attempts as attempt_service
from app.services.learning import bookmarks
from app.site import site
from app.web.access import may
from exercises.figures.sources import has_model_figure
from graders.runtimes.python.errors import explain
from graders.sandbox.values import shorten

bp = Blueprint("learn", __name__)
for part in (lessons, listings, tasks, attempts, assignments):
    bp.register_blueprint(part.bp)
for function in (visit.anchor, visit.prose, visit.python, explain, shorten, has_model_figure):
    bp.add_app_template_filter(function)
bp.add_app_template_filter(visit.around_gaps)
for value in (may, visit.if_it_runs, attempt_service.fault_message):
    bp.add_app_template_global(value)
bp.add_app_template_global(attempt_service.place, "place_in_queue")
bp.add_app_template_global(lambda: site.sandbox, "sandbox")


@bp.get("/")
def index() -> ResponseReturnValue:
    if "new_code" in session:  # which they have yet to note
        return redirect(url_for("auth.welcome"))
    return render_template("learn/home.html", bookmarks=bookmarks.of(may().learner))
