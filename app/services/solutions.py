"""Showing a class the worked solutions of tasks that not all of them have solved."""

from collections.abc import Collection

from sqlalchemy import delete, select

from app.models import ReleasedSolution
from app.site import db


def released(classroom_id: int) -> set[str]:
    return set(db.scalars(select(ReleasedSolution.task_id).filter_by(classroom_id=classroom_id)))


def set_released(classroom_id: int, task_ids: Collection[str], to: bool) -> None:
    of_class = delete(ReleasedSolution).filter_by(classroom_id=classroom_id)
    db.execute(of_class.where(ReleasedSolution.task_id.in_(task_ids)))
    if to:
        db.add_all(ReleasedSolution(classroom_id=classroom_id, task_id=task) for task in task_ids)
    db.commit()
