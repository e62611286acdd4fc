"""Answers that are still being written."""

import hmac
from datetime import datetime

from sqlalchemy import select, update

from app.errors import require
from app.models import Draft, Learner
from app.models.base import now
from app.services import validation
from app.services.learning.permissions import Permissions
from app.site import change_or_add, db, site
from exercises.model import Lesson, Task


def save(may: Permissions, task: Task, answer: str, written_at: datetime) -> None:
    require(may.submit(task))
    _save(may.learner, task.id, answer, written_at)


def save_listing(learner: Learner, lesson: Lesson, name: str, code: str, at: datetime) -> None:
    """Save a learner's edit of a listing as a draft, under a task id that no real task has."""
    _save(learner, f"{lesson.id}/#/{name}", code, at)


def listings(learner: Learner, lesson: Lesson) -> dict[str, Draft]:
    in_lesson = Draft.task_id.startswith(f"{lesson.id}/#/", autoescape=True)
    drafts = db.scalars(select(Draft).filter_by(learner_id=learner.id).where(in_lesson))
    return {draft.task_id.rpartition("/")[2]: draft for draft in drafts}


def _save(learner: Learner, task_id: str, answer: str, written_at: datetime) -> None:
    """Store a draft unless a newer one is stored. Drafts may arrive out of order."""
    values = {"answer": validation.storable(answer), "written_at": min(written_at, now())}
    identity = {"learner_id": learner.id, "task_id": task_id}
    older = update(Draft).filter_by(**identity).where(Draft.written_at <= values["written_at"])
    change_or_add(older.values(values), Draft(**identity, **values))


def browser_key(learner: Learner) -> str:
    """The key with which the browser encrypts unsent drafts, to hide them from its next user."""
    owner = f"drafts of {learner.id}, who joined at {learner.joined_at.timestamp()}"
    return hmac.digest(site.folder.key, owner.encode(), "sha256").hex()
