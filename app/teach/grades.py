"""The gradebook as a file."""

from datetime import date

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from app.errors import RefusalError
from app.models import Classroom
from app.services.people import classes
from app.services.schedule.timetable import Timetable
from app.services.scoring import gradebook, scales
from app.services.scoring.exports import LAYOUTS
from app.site import site
from app.teach.forms import download
from app.teach.lookup import class_or_404

bp = Blueprint("grades", __name__, url_prefix="/classes/<int:class_id>/export")


@bp.get("")
def show(class_id: int) -> str:
    return page(class_or_404(class_id))


def page(classroom: Classroom, refusal: RefusalError | None = None) -> str:
    return render_template(
        "teach/grades.html",
        classroom=classroom,
        lessons=[lesson for lesson in site.course.lessons.values() if lesson.tasks],
        assignments=Timetable(classroom.id).assignments,
        scales={name: scales.parse(name) for name in scales.BUILT_IN},
        refusal=refusal,
    )


@bp.post("")
def export(class_id: int) -> ResponseReturnValue:
    classroom, form = class_or_404(class_id), request.form
    layout = LAYOUTS.get(form.get("format", "csv")) or abort(400)
    is_own = form.get("scale") == "own"
    typed = form.get("own" if is_own else "scale", "")
    lessons, ticked = form.getlist("lesson"), form.getlist("assignment", type=int)
    assignments = [each for each in Timetable(classroom.id).assignments if each.id in ticked]
    try:
        if not (lessons or assignments):
            raise RefusalError(_("Tick at least one lesson or assignment."))
        scale = scales.parse(typed) if typed or is_own else None
        book = gradebook.of_class(classroom, lessons, "by_lesson" in form, scale, assignments)
    except RefusalError as refusal:
        return page(classroom, refusal), refusal.status
    if is_own:
        classes.remember_scale(classroom, typed)
    purpose = {"answers": _("All answers"), "moodle": "Moodle", "canvas": "Canvas"}
    name = f"{classroom.name} {date.today()} {purpose.get(form.get('format', ''), '')}".strip()
    return download(layout.write(book), f"{name}.{layout.suffix}")
