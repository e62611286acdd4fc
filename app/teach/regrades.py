"""Regrading a corrected task, and the record of all changes to scores."""

from datetime import datetime
from http import HTTPStatus

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from app.models import Regrade
from app.services import changes
from app.services.people import classes
from app.services.scoring import regrades, scores
from app.site import db, site
from app.teach.forms import back_to
from app.teach.lookup import class_or_404, paged_before, task_or_404
from app.web.access import current_instructor

bp = Blueprint("regrades", __name__)
bp.add_app_template_filter(datetime.fromisoformat, "moment")


def _regrade_or_404(regrade_id: int) -> Regrade:
    return db.get(Regrade, regrade_id) or abort(HTTPStatus.NOT_FOUND)


def _to_index(regrade: Regrade) -> ResponseReturnValue:
    return back_to(".index", class_id=regrade.classroom_id)


@bp.get("/classes/<int:class_id>/regrades")
def index(class_id: int) -> str:
    classroom = class_or_404(class_id)
    return render_template(
        "teach/regrades.html",
        classroom=classroom,
        course=site.course,
        candidates=regrades.candidates(classroom),
        changes=changes.latest(paged_before(), classroom_id=class_id),
        page_length=changes.PAGE_LENGTH,
    )


@bp.post("/classes/<int:class_id>/regrades")
def begin(class_id: int) -> ResponseReturnValue:
    task = task_or_404(request.form["task"])
    regrade = regrades.begin(class_or_404(class_id), task)
    return back_to(".show", regrade_id=regrade.id)


@bp.get("/regrades/<int:regrade_id>")
def show(regrade_id: int) -> ResponseReturnValue:
    regrade = _regrade_or_404(regrade_id)
    if regrade.applied_at:
        return _to_index(regrade)
    classroom = class_or_404(regrade.classroom_id)
    task, (done, left) = regrades.task_of(regrade), regrades.progress(regrade)
    return render_template(
        "teach/regrade.html",
        classroom=classroom,
        regrade=regrade,
        task=task,
        done=done,
        left=left,
        learners=[] if left else classes.learners(classroom),
        scores={} if left else scores.before_and_after(regrade),
        left_alone=regrades.left_alone(regrade),
    )


@bp.post("/regrades/<int:regrade_id>/step")
def step(regrade_id: int) -> ResponseReturnValue:
    regrade = _regrade_or_404(regrade_id)
    if not regrade.applied_at:
        regrades.step(regrade)
    return back_to(".show", regrade_id=regrade_id)


@bp.post("/regrades/<int:regrade_id>")
def decide(regrade_id: int) -> ResponseReturnValue:
    regrade = _regrade_or_404(regrade_id)
    if "discard" in request.form:
        regrades.discard(regrade)
    else:
        regrades.apply(current_instructor(), regrade, lower="lower" in request.form)
        flash(_("The regrade is applied."), "good")
    return _to_index(regrade)
