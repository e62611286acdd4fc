"""Ways in which a class could know a test's tasks beforehand, for its instructor to be told."""

from sqlalchemy import func, select

from app.models import Assignment, Attempt, Classroom, Sitting
from app.services import classes, pace
from app.services.timetable import Timetable
from app.site import db, site


def practised_by(test: Assignment) -> int:
    """How many of the class have answered one of them outside the test."""
    sitting = (Sitting.assignment_id == test.id) & (Sitting.learner_id == Attempt.learner_id)
    earlier = (
        select(func.count(Attempt.learner_id.distinct()))
        .select_from(Attempt)
        .outerjoin(Sitting, sitting)
        .where(
            Attempt.made_in(test.classroom_id),
            Attempt.task_id.in_(test.task_ids),
            Sitting.started_at.is_(None) | (Attempt.arrived_at < Sitting.started_at),
        )
    )
    return db.scalar(earlier) or 0


def open_in(test: Assignment) -> list[Classroom]:
    """The other classes in which one of them gives feedback."""
    places = [
        (task.id, lesson.id, number)
        for lesson in site.course.lessons.values()
        for number, section in enumerate(lesson.sections)
        for task in section
        if task.id in test.task_ids
    ]

    def gives_feedback(classroom: Classroom) -> bool:
        assigned, progress = Timetable(classroom.id).of_task, pace.of_class(classroom.id)
        return any(
            not other.is_test or other.released_at
            if (other := assigned.get(task_id))
            else progress.has_reached(lesson_id, section)
            for task_id, lesson_id, section in places
        )

    others = [room for room in classes.all_classes() if room.id != test.classroom_id]
    return list(filter(gives_feedback, others))
