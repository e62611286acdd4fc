"""Releasing worked solutions to a class."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.services.schedule import solutions, timetable
from app.site import site
from app.teach.forms import back_to
from app.teach.lookup import class_or_404
from app.web.access import current_instructor

bp = Blueprint("solutions", __name__, url_prefix="/classes/<int:class_id>/solutions")


@bp.get("")
def show(class_id: int) -> str:
    return render_template(
        "teach/solutions.html",
        classroom=class_or_404(class_id),
        lessons=site.course.lessons.values(),
        released=solutions.released(class_id),
        still_to_do=timetable.still_to_do(class_id),
    )


@bp.post("")
def change(class_id: int) -> ResponseReturnValue:
    classroom = class_or_404(class_id)
    task_ids = site.course.tasks.keys() & request.form.getlist("task")
    solutions.set_released(
        current_instructor(), classroom.id, task_ids, to="release" in request.form
    )
    return back_to(".show", class_id=class_id)
