"""Showing a class the worked solutions of tasks that not all of them have solved."""

from datetime import datetime

from sqlalchemy import delete, select

from app.models import Instructor, ReleasedSolution
from app.services import changes
from app.site import db


def released(classroom_id: int) -> dict[str, datetime]:
    """When each solution was released to the class, by task id."""
    rows = select(ReleasedSolution.task_id, ReleasedSolution.released_at)
    return dict(db.execute(rows.filter_by(classroom_id=classroom_id)).all())


def set_released(author: Instructor, classroom_id: int, task_ids: set[str], to: bool) -> None:
    """Release or withdraw solutions. Releasing again keeps the first time, which scores use."""
    before = released(classroom_id)
    for task_id in sorted(task_ids):
        key = {"classroom_id": classroom_id, "task_id": task_id}
        if to and task_id not in before:
            db.add(ReleasedSolution(**key))
            changes.record(author, classroom_id, "solution-released", task_id)
        elif task_id in before and not to:
            db.execute(delete(ReleasedSolution).filter_by(**key))
            changes.record(author, classroom_id, "solution-withdrawn", task_id)
    db.commit()
