"""Ways in which a class could know a test's tasks beforehand, for its instructor to be told."""

from sqlalchemy import func, select

from app.models import Assignment, Attempt, Classroom, Sitting
from app.models.people import BACKSTAGE
from app.services.schedule import pace
from app.services.schedule.timetable import Timetable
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


def assigned_in(test: Assignment) -> list[Classroom]:
    """The other classes in which an assignment gives feedback on one of them."""

    def gives_feedback(classroom: Classroom) -> bool:
        return any(
            set(other.task_ids) & set(test.task_ids) and (not other.is_test or other.released_at)
            for other in Timetable(classroom.id).assignments
        )

    return list(filter(gives_feedback, _other_classes(test)))


def practice_in(test: Assignment) -> list[Classroom]:
    """The other classes that can practise one of them, but for while the test is under way."""
    places = [
        (task.id, lesson.id, number)
        for lesson in site.course.lessons.values()
        for number, section in enumerate(lesson.sections)
        for task in section
        if task.id in test.task_ids
    ]

    def has_reached_one(classroom: Classroom) -> bool:
        assigned, progress = Timetable(classroom.id).of_task, pace.of_class(classroom.id)
        return any(
            task_id not in assigned and progress.has_reached(lesson_id, section)
            for task_id, lesson_id, section in places
        )

    return list(filter(has_reached_one, _other_classes(test)))


def _other_classes(test: Assignment) -> list[Classroom]:
    others = select(Classroom).where(Classroom.id.not_in([BACKSTAGE, test.classroom_id]))
    return list(db.scalars(others.order_by(Classroom.id)))
