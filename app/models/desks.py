"""Learners' drafts, hints and bookmarks, and the solutions released to their class."""

from datetime import datetime

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from app.models.base import Base, belongs_to, now


class Draft(Base):
    __tablename__ = "drafts"

    learner_id: Mapped[int] = belongs_to("learners", primary_key=True)
    task_id: Mapped[str] = mapped_column(primary_key=True)
    answer: Mapped[str] = mapped_column(Text)
    written_at: Mapped[datetime]  # which may be long before it arrived


class TakenHint(Base):
    __tablename__ = "taken_hints"

    learner_id: Mapped[int] = belongs_to("learners", primary_key=True)
    task_id: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)  # from 1
    taken_at: Mapped[datetime] = mapped_column(default=now)


class Bookmark(Base):
    __tablename__ = "bookmarks"

    learner_id: Mapped[int] = belongs_to("learners", primary_key=True)
    lesson_id: Mapped[str] = mapped_column(primary_key=True)
    anchor: Mapped[str]  # of a section or a task
    moved_at: Mapped[datetime]


class ReleasedSolution(Base):
    __tablename__ = "released_solutions"

    classroom_id: Mapped[int] = belongs_to("classrooms", primary_key=True)
    task_id: Mapped[str] = mapped_column(primary_key=True)
    released_at: Mapped[datetime] = mapped_column(default=now)
