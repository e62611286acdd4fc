"""Looks up the class, learner or task that a URL names."""

from flask import abort, request

from app.models import Classroom, Learner
from app.models.people import PREVIEW_CLASS
from app.site import db, site
from exercises.model import Task


def class_or_404(class_id: int) -> Classroom:
    """The class with this id. The hidden classroom of previews counts as not found."""
    return (class_id != PREVIEW_CLASS and db.get(Classroom, class_id)) or abort(404)


def learner_or_404(learner_id: int) -> Learner:
    learner = db.get(Learner, learner_id) or abort(404)
    class_or_404(learner.classroom_id)
    return learner


def task_or_404(task_id: str) -> Task:
    return site.course.tasks.get(task_id) or abort(404)


def paged_before() -> int:
    """The `before` id of a paginated list, clamped to the range of a database integer."""
    return min(max(request.args.get("before", 0, type=int), 0), 2**31 - 1)
