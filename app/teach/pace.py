"""Opening lessons to a class, and viewing the result as a learner."""

from http import HTTPStatus

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.services.people import previews
from app.services.schedule import pace, timetable
from app.site import site
from app.teach.forms import back_to
from app.teach.lookup import class_or_404
from app.web.access import current_instructor

bp = Blueprint("pace", __name__, url_prefix="/classes/<int:class_id>")


@bp.get("/pace")
def show(class_id: int) -> str:
    return render_template(
        "teach/pace.html",
        classroom=class_or_404(class_id),
        lessons=site.course.lessons.values(),
        progress=pace.of_class(class_id),
        tested_elsewhere=timetable.tested_elsewhere(class_id),
    )


@bp.post("/pace")
def change_all(class_id: int) -> ResponseReturnValue:
    classroom = class_or_404(class_id)
    if "close" in request.form:
        pace.open_up_to(classroom.id, dict.fromkeys(site.course.lessons, 0))
    else:
        pace.open_everything(classroom.id)
    return back_to(".show", class_id=class_id)


@bp.post("/pace/<lesson_id>")
def change(class_id: int, lesson_id: str) -> ResponseReturnValue:
    classroom = class_or_404(class_id)
    lesson = site.course.lessons.get(lesson_id) or abort(HTTPStatus.NOT_FOUND)
    count = request.form.get("sections", -1, type=int)
    if count < 0:
        abort(HTTPStatus.BAD_REQUEST)
    pace.open_up_to(classroom.id, {lesson.id: count if count < len(lesson.sections) else None})
    return back_to(".show", class_id=class_id)


@bp.post("/preview")
def begin_preview(class_id: int) -> ResponseReturnValue:
    previews.begin(current_instructor(), class_or_404(class_id), ahead="ahead" in request.form)
    return back_to("learn.index")


@bp.post("/preview/end")
def end_preview(class_id: int) -> ResponseReturnValue:
    previews.end(current_instructor())
    return back_to(".show", class_id=class_id)
