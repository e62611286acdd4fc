"""The audit log of instructors' changes to a class's scores."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from app.models import Change, Instructor
from app.site import db

PAGE_LENGTH = 100


def record(
    author: Instructor,
    classroom_id: int,
    kind: str,
    subject: str,
    learner_id: int | None = None,
    **details: object,
) -> None:
    """Add an entry to the log. The caller commits it together with the change itself."""
    plain = {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in details.items()
    }
    who = {"author_id": author.id, "classroom_id": classroom_id, "learner_id": learner_id}
    db.add(Change(**who, kind=kind, subject=subject, details=plain))


def latest(before: int | None = None, **of: object) -> list[Change]:
    """One page of log entries that match the filters, newest first."""
    found = select(Change).filter_by(**of).order_by(Change.id.desc()).limit(PAGE_LENGTH)
    if before:
        found = found.where(Change.id < before)
    return list(db.scalars(found.options(joinedload(Change.author), joinedload(Change.learner))))
