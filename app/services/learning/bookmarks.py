"""Where a learner stopped reading."""

from sqlalchemy import select, update

from app.models import Bookmark, Learner
from app.models.base import now
from app.site import change_or_add, db
from exercises.model import Lesson


def of(learner: Learner) -> dict[str, str]:
    """The learner's bookmark anchors by lesson id, most recently moved first."""
    query = select(Bookmark).filter_by(learner_id=learner.id).order_by(Bookmark.moved_at.desc())
    return {bookmark.lesson_id: bookmark.anchor for bookmark in db.scalars(query)}


def move(learner: Learner, lesson: Lesson, anchor: str) -> None:
    values = {"anchor": anchor, "moved_at": now()}
    identity = {"learner_id": learner.id, "lesson_id": lesson.id}
    query = update(Bookmark).filter_by(**identity)
    change_or_add(query.values(values), Bookmark(**identity, **values))
