"""Answers that are still being written, and the place where a learner stopped reading."""

import hmac
from datetime import datetime

from sqlalchemy import Update, select, update

from app.models import Bookmark, Draft, Learner
from app.models.base import now
from app.services import attempts
from app.site import db, insert_if_new, site
from exercises.model import Lesson, Task


def save(learner: Learner, task: Task, answer: str, written_at: datetime) -> None:
    """The text written last wins, in whatever order and from whichever device they arrive."""
    values = {"answer": attempts.storable(answer), "written_at": min(written_at, now())}
    identity = {"learner_id": learner.id, "task_id": task.id}
    older = update(Draft).filter_by(**identity).where(Draft.written_at <= values["written_at"])
    _change_or_add(older.values(values), Draft(**identity, **values))


def browser_key(learner: Learner) -> str:
    """Encrypts what the browser could not send yet, against the computer's next user."""
    owner = f"drafts of {learner.id}, who joined at {learner.joined_at.timestamp()}"
    return hmac.digest(site.folder.key, owner.encode(), "sha256").hex()


def move_bookmark(learner: Learner, lesson: Lesson, anchor: str) -> None:
    values = {"anchor": anchor, "moved_at": now()}
    identity = {"learner_id": learner.id, "lesson_id": lesson.id}
    theirs = update(Bookmark).filter_by(**identity)
    _change_or_add(theirs.values(values), Bookmark(**identity, **values))


def _change_or_add(change: Update, row: Draft | Bookmark) -> None:
    """In this order, since PostgreSQL logs every insert that fails."""
    if not db.connection().execute(change).rowcount and not insert_if_new(row):
        db.execute(change)  # another device has just added it
    db.commit()


def bookmarks(learner: Learner) -> dict[str, str]:
    """Anchors by lesson, the lesson read last first."""
    theirs = select(Bookmark).filter_by(learner_id=learner.id).order_by(Bookmark.moved_at.desc())
    return {bookmark.lesson_id: bookmark.anchor for bookmark in db.scalars(theirs)}
