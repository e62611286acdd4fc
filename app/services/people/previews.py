"""Viewing a class as a learner. The stand-in is in no class, so no list or total includes it."""

import secrets

from sqlalchemy import delete, select

from app.models import Classroom, Instructor, Learner, Preview
from app.models.people import PREVIEW_CLASS
from app.site import db, insert_if_new


def begin(instructor: Instructor, classroom: Classroom, ahead: bool) -> None:
    """Start a preview with a new stand-in learner, who has no work and no personal code."""
    end(instructor)
    if db.get(Classroom, PREVIEW_CLASS) is None:
        insert_if_new(Classroom(id=PREVIEW_CLASS, name=""))
    learner = Learner(classroom_id=PREVIEW_CLASS, name="", code_hash=secrets.token_hex(32))
    db.add(learner)
    db.flush()
    ids = {"instructor_id": instructor.id, "learner_id": learner.id, "classroom_id": classroom.id}
    insert_if_new(Preview(**ids, ahead=ahead))


def end(instructor: Instructor) -> None:
    """Delete the instructor's stand-in learner, with all of its work."""
    stand_in_ids = select(Preview.learner_id).filter_by(instructor_id=instructor.id)
    db.execute(delete(Learner).where(Learner.id.in_(stand_in_ids)))
    db.commit()


def stand_in(instructor: Instructor) -> Learner | None:
    return db.scalar(select(Learner).join(Preview).filter_by(instructor_id=instructor.id))


def of_stand_in(learner: Learner) -> Preview | None:
    if learner.classroom_id != PREVIEW_CLASS:
        return None
    return db.scalar(select(Preview).filter_by(learner_id=learner.id))
