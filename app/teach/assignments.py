"""Homework and tests: their settings, and how each learner stands."""

from http import HTTPStatus
from typing import Any

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from app.errors import RefusalError
from app.models import Assignment, Classroom, Learner
from app.models.base import now
from app.services.people import classes
from app.services.schedule import assignments, exposed_tasks, times
from app.services.schedule.timetable import Timetable
from app.services.scoring import scores
from app.site import db, site
from app.teach.forms import back_to
from app.teach.lookup import class_or_404, learner_or_404
from app.web.access import current_instructor

bp = Blueprint("assignments", __name__)
bp.add_app_template_filter(times.in_zone)
bp.add_app_template_filter(times.as_field)
bp.add_app_template_filter(times.choices)


def assignment_or_404(assignment_id: int) -> Assignment:
    return db.get(Assignment, assignment_id) or abort(HTTPStatus.NOT_FOUND)


def _page(name: str, classroom: Classroom, **context: Any) -> str:
    shared = {"timetable": Timetable(classroom.id), "now": now(), "course": site.course}
    return render_template(f"teach/{name}.html", classroom=classroom, **shared | context)


def _saved(assignment: Assignment, message: str) -> ResponseReturnValue:
    flash(message, "good")
    return back_to(".show", assignment_id=assignment.id)


@bp.get("/classes/<int:class_id>/assignments")
def index(class_id: int) -> str:
    return _page("assignments", class_or_404(class_id))


@bp.route("/classes/<int:class_id>/assignments/new", methods=["GET", "POST"])
def create(class_id: int) -> ResponseReturnValue:
    return _settings(class_or_404(class_id), None)


@bp.route("/assignments/<int:assignment_id>/settings", methods=["GET", "POST"])
def edit(assignment_id: int) -> ResponseReturnValue:
    assignment = assignment_or_404(assignment_id)
    return _settings(class_or_404(assignment.classroom_id), assignment)


def _settings(classroom: Classroom, assignment: Assignment | None) -> ResponseReturnValue:
    context = {"assignment": assignment, "zones": times.zone_names()}
    if request.method != "POST":
        return _page("assignment_form", classroom, **context)
    form, task_ids = request.form, request.form.getlist("task")
    try:
        saved = assignments.save(current_instructor(), classroom, assignment, form, task_ids)
    except RefusalError as error:
        return _page("assignment_form", classroom, error=error, **context), error.status
    return _saved(saved, _("The assignment is saved."))


@bp.get("/assignments/<int:assignment_id>")
def show(assignment_id: int) -> str:
    assignment = assignment_or_404(assignment_id)
    classroom = class_or_404(assignment.classroom_id)
    learners, timetable, moment = classes.learners(classroom), Timetable(classroom.id), now()
    terms = {learner: timetable.terms(assignment, learner.id) for learner in learners}
    return _page(
        "assignment",
        classroom,
        assignment=assignment,
        learners=learners,
        timetable=timetable,
        writing=sum(own.stage(moment) == "writing" for own in terms.values()),
        absent=[learner for learner, own in terms.items() if own.would_miss(moment)],
        scores=scores.of_class(classroom, assignment.task_ids),
        exposed_tasks=exposed_tasks,
    )


@bp.post("/assignments/<int:assignment_id>/delete")
def remove(assignment_id: int) -> ResponseReturnValue:
    assignment = assignment_or_404(assignment_id)
    assignments.remove(current_instructor(), assignment)
    return back_to(".index", class_id=assignment.classroom_id)


@bp.post("/assignments/<int:assignment_id>/results")
def release(assignment_id: int) -> ResponseReturnValue:
    test = assignment_or_404(assignment_id)
    if not test.is_test:
        abort(HTTPStatus.NOT_FOUND)
    if "release" not in request.form:
        assignments.hold_back(current_instructor(), test)
        return _saved(test, _("The results are held back again."))
    try:
        assignments.release(current_instructor(), test, end_it="end" in request.form)
    except RefusalError as error:
        flash(str(error), "warn")
        return back_to(".show", assignment_id=test.id)
    return _saved(test, _("The results are released."))


@bp.route("/assignments/<int:assignment_id>/extensions/<int:learner_id>", methods=["GET", "POST"])
def extend(assignment_id: int, learner_id: int) -> ResponseReturnValue:
    assignment, learner = assignment_or_404(assignment_id), learner_or_404(learner_id)
    if learner.classroom_id != assignment.classroom_id:
        abort(HTTPStatus.NOT_FOUND)
    if request.method != "POST":
        return _extension_page(assignment, learner)
    form = {} if "withdraw" in request.form else request.form.to_dict()
    try:
        assignments.extend(current_instructor(), assignment, learner, form)
    except RefusalError as error:
        return _extension_page(assignment, learner, error=error), error.status
    return _saved(assignment, _("The times for %(name)s are saved.", name=learner.name))


def _extension_page(assignment: Assignment, learner: Learner, **context: Any) -> str:
    return _page("extension", learner.classroom, assignment=assignment, learner=learner, **context)
