"""The grid of learners by tasks, and the attempts behind each cell."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from app.models import Classroom, Learner
from app.services import attempts, classes, codes, marking, scores
from app.site import db, site

bp = Blueprint("progress", __name__)


@bp.get("/classes/<int:class_id>")
def grid(class_id: int) -> ResponseReturnValue:
    classroom = db.get(Classroom, class_id) or abort(404)
    return render_template(
        "teach/grid.html",
        classroom=classroom,
        class_code=codes.class_code(classroom),
        lessons=[lesson for lesson in site.course.lessons.values() if lesson.tasks],
        tasks=site.course.tasks.values(),
        learners=classes.learners(classroom),
        scores=scores.of_class(classroom),
        unmarked=marking.waiting_in(classroom),
        ungraded=attempts.ungraded_in(classroom),
    )


@bp.get("/learners/<int:learner_id>/<path:task_id>")
def learner_attempts(learner_id: int, task_id: str) -> ResponseReturnValue:
    learner = db.get(Learner, learner_id) or abort(404)
    task = site.course.tasks.get(task_id) or abort(404)
    return render_template(
        "teach/attempts.html",
        learner=learner,
        task=task,
        score=scores.of_learner(learner).get(task.id),
        attempts=attempts.history(learner, task),
    )
