"""Answers that are still being written."""

import hmac
from datetime import datetime

from sqlalchemy import update

from app.models import Draft, Learner
from app.models.base import now
from app.services import entries
from app.services.permissions import Permissions, require
from app.site import change_or_add, site
from exercises.model import Task


def save(may: Permissions, task: Task, answer: str, written_at: datetime) -> None:
    """The text written last wins, in whatever order and from whichever device they arrive."""
    require(may.submit(task))
    values = {"answer": entries.storable(answer), "written_at": min(written_at, now())}
    identity = {"learner_id": may.learner.id, "task_id": task.id}
    older = update(Draft).filter_by(**identity).where(Draft.written_at <= values["written_at"])
    change_or_add(older.values(values), Draft(**identity, **values))


def browser_key(learner: Learner) -> str:
    """Encrypts what the browser could not send yet, against the computer's next user."""
    owner = f"drafts of {learner.id}, who joined at {learner.joined_at.timestamp()}"
    return hmac.digest(site.folder.key, owner.encode(), "sha256").hex()
