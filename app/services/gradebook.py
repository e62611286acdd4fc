"""A class's scores as a table, ready for any layout."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

from flask_babel import gettext as _

from app.errors import RefusalError
from app.models import Classroom, Learner
from app.services import attempts, classes, marking, scales, scores
from app.site import site


class Missing(Enum):
    NOT_ATTEMPTED = 1
    PENDING = 2  # handed in, but not yet graded or marked


Result = float | Missing  # from 0 to 1


@dataclass(frozen=True)
class Row:
    learner: Learner
    results: list[Result]
    total: Result
    grade: str | None


@dataclass(frozen=True)
class Gradebook:
    classroom: Classroom
    task_ids: list[str]
    columns: list[str]
    rows: list[Row]
    has_grades: bool


def of_class(
    classroom: Classroom,
    lesson_ids: Collection[str] = (),
    by_lesson: bool = False,
    scale: scales.Scale | None = None,
) -> Gradebook:
    """Of the given lessons, or else of all."""
    lessons = site.course.lessons
    if unknown := set(lesson_ids) - lessons.keys():
        message = _("There is no lesson %(name)s. The course has: %(lessons)s.")
        raise RefusalError(message % {"name": min(unknown), "lessons": ", ".join(lessons)})
    chosen = {
        lesson.id: [task.id for task in lesson.tasks]
        for lesson in lessons.values()
        if lesson.tasks and (lesson.id in lesson_ids or not lesson_ids)
    }
    task_ids = [task_id for ids in chosen.values() for task_id in ids]
    columns = chosen if by_lesson else {task_id: [task_id] for task_id in task_ids}
    earned = scores.of_class(classroom)
    pending = attempts.ungraded_in(classroom).keys() | marking.waiting_in(classroom).keys()

    def mean(learner: Learner, ids: list[str]) -> Result:
        """Once one task has a score, those not attempted count as 0."""
        own = earned[learner.id]
        if any(task_id not in own and (learner.id, task_id) in pending for task_id in ids):
            return Missing.PENDING
        values = [own[task_id].value for task_id in ids if task_id in own]
        return sum(values) / len(ids) if values else Missing.NOT_ATTEMPTED

    rows = []
    for learner in classes.learners(classroom):
        total = mean(learner, task_ids)
        grade = scales.grade(scale, total) if scale and isinstance(total, float) else None
        rows.append(Row(learner, [mean(learner, ids) for ids in columns.values()], total, grade))
    return Gradebook(classroom, task_ids, list(columns), rows, has_grades=bool(scale))
