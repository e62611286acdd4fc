"""How the class did on each task."""

from flask import Blueprint, abort, render_template

from app.services.course import store
from app.services.progress import grid, statistics
from app.site import site
from app.teach.lookup import class_or_404

bp = Blueprint("charts", __name__, url_prefix="/classes/<int:class_id>/tasks")


@bp.get("")
def overview(class_id: int) -> str:
    classroom, tasks = class_or_404(class_id), list(site.course.tasks.values())
    rows = grid.rows(classroom, tasks)
    columns = grid.columns(rows, tasks)
    own_course = None if store.is_bundled() else site.course.folder
    return render_template(
        "teach/tasks.html",
        classroom=classroom,
        size=len(rows),
        columns=columns,
        own_course=own_course,
    )


@bp.get("/<path:task_id>")
def show(class_id: int, task_id: str) -> str:
    classroom, task = class_or_404(class_id), site.course.tasks.get(task_id) or abort(404)
    found = statistics.of_task(classroom, task)
    return render_template("teach/task.html", classroom=classroom, task=task, results=found)
