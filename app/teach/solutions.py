"""Releasing worked solutions to a class."""

from http import HTTPStatus

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.models import Classroom
from app.services.schedule import solutions, timetable
from app.site import db, site
from app.teach.forms import back_to
from app.web.access import current_instructor

bp = Blueprint("solutions", __name__, url_prefix="/classes/<int:class_id>/solutions")


@bp.get("")
def show(class_id: int) -> str:
    return render_template(
        "teach/solutions.html",
        classroom=db.get(Classroom, class_id) or abort(HTTPStatus.NOT_FOUND),
        lessons=site.course.lessons.values(),
        released=solutions.released(class_id),
        still_to_do=timetable.still_to_do(class_id),
    )


@bp.post("")
def change(class_id: int) -> ResponseReturnValue:
    classroom = db.get(Classroom, class_id) or abort(HTTPStatus.NOT_FOUND)
    task_ids = site.course.tasks.keys() & request.form.getlist("task")
    solutions.set_released(
        current_instructor(), classroom.id, task_ids, to="release" in request.form
    )
    return back_to(".show", class_id=class_id)
