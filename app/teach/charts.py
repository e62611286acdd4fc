"""How the class did on each task."""

from flask import Blueprint, render_template

from app.services.course import store
from app.services.people import classes
from app.services.progress import statistics
from app.services.progress.tally import tally
from app.services.scoring import scores
from app.site import site
from app.teach.lookup import class_or_404, task_or_404

bp = Blueprint("charts", __name__, url_prefix="/classes/<int:class_id>/tasks")


@bp.get("")
def overview(class_id: int) -> str:
    classroom = class_or_404(class_id)
    earned = scores.of_class(classroom)
    own_course = None if store.is_bundled() else site.course.folder
    return render_template(
        "teach/tasks.html",
        classroom=classroom,
        size=classes.sizes().get(classroom.id, 0),
        tallies={task.id: tally(task, earned) for task in site.course.tasks.values()},
        own_course=own_course,
    )


@bp.get("/<path:task_id>")
def show(class_id: int, task_id: str) -> str:
    classroom, task = class_or_404(class_id), task_or_404(task_id)
    found = statistics.of_task(classroom, task)
    return render_template("teach/task.html", classroom=classroom, task=task, results=found)
