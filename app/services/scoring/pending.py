"""A class's answers that have no score yet, by learner id and task id."""

from sqlalchemy import select

from app.models import Attempt, Classroom
from app.services.scoring import marking
from app.site import db


def of_class(classroom: Classroom) -> dict[tuple[int, str], Attempt | None]:
    """None stands for an essay that needs a mark."""
    return dict.fromkeys(marking.waiting_in(classroom)) | ungraded(classroom)


def ungraded(classroom: Classroom) -> dict[tuple[int, str], Attempt]:
    """The latest attempt that still lacks a verdict."""
    waiting = db.scalars(
        select(Attempt)
        .filter_by(score=None)
        .where(Attempt.learner.has(classroom_id=classroom.id))
        .order_by(Attempt.id)
    )
    return {(attempt.learner_id, attempt.task_id): attempt for attempt in waiting}
