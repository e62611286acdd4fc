"""What learners leave lying between attempts, and the solutions that their class may see."""

from datetime import datetime

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base, now


class OfLearner:
    learner_id: Mapped[int] = mapped_column(
        ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True, sort_order=-1
    )


class Draft(OfLearner, Base):
    __tablename__ = "drafts"

    task_id: Mapped[str] = mapped_column(primary_key=True)
    answer: Mapped[str] = mapped_column(Text)
    written_at: Mapped[datetime]  # which may be long before it arrived


class TakenHint(OfLearner, Base):
    __tablename__ = "taken_hints"

    task_id: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)  # from 1
    taken_at: Mapped[datetime] = mapped_column(default=now)


class Bookmark(OfLearner, Base):
    __tablename__ = "bookmarks"

    lesson_id: Mapped[str] = mapped_column(primary_key=True)
    anchor: Mapped[str]  # of a section or a task
    moved_at: Mapped[datetime]


class ReleasedSolution(Base):
    __tablename__ = "released_solutions"

    classroom_id: Mapped[int] = mapped_column(
        ForeignKey("classrooms.id", ondelete="CASCADE"), primary_key=True
    )
    task_id: Mapped[str] = mapped_column(primary_key=True)
    released_at: Mapped[datetime] = mapped_column(default=now)
