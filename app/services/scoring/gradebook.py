"""A class's scores as a table, ready for any layout."""

from collections.abc import Collection
from dataclasses import dataclass

from flask_babel import gettext as _

from app.errors import RefusalError
from app.models import Assignment, Classroom, Learner
from app.services.people import classes
from app.services.schedule.timetable import Timetable
from app.services.scoring import scales, scores
from app.services.scoring.sheets import Total
from app.site import site


@dataclass(frozen=True)
class Row:
    learner: Learner
    results: list[Total]
    total: Total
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
    assignments: Collection[Assignment] = (),
) -> Gradebook:
    """The gradebook of the given lessons and assignments, or else of the whole course."""
    chosen = _chosen(lesson_ids, assignments)
    task_ids = list(dict.fromkeys(task_id for ids in chosen.values() for task_id in ids))
    columns = chosen if by_lesson else {task_id: [task_id] for task_id in task_ids}
    earned = scores.of_class(classroom, task_ids)
    rows = []
    for learner in classes.learners(classroom):
        sheet = earned[learner.id]
        total = sheet.total(task_ids)
        grade = scales.grade(scale, total.final) if scale and total.final is not None else None
        rows.append(Row(learner, [*map(sheet.total, columns.values())], total, grade))
    return Gradebook(classroom, task_ids, list(columns), rows, has_grades=bool(scale))


def assignments_titled(classroom: Classroom, titles: Collection[str]) -> list[Assignment]:
    assignments = Timetable(classroom.id).assignments
    known = [assignment.title for assignment in assignments]
    wanted = {title.casefold(): title for title in titles}
    if unknown := wanted.keys() - map(str.casefold, known):
        message = _("There is no assignment “%(title)s”. The class has: %(titles)s.")
        raise RefusalError(
            message % {"title": wanted[min(unknown)], "titles": ", ".join(known) or "–"}
        )
    return [assignment for assignment in assignments if assignment.title.casefold() in wanted]


def _chosen(
    lesson_ids: Collection[str], assignments: Collection[Assignment]
) -> dict[str, list[str]]:
    """The task ids of each lesson and assignment, under its heading."""
    lessons = site.course.lessons
    if unknown := set(lesson_ids) - lessons.keys():
        message = _("There is no lesson %(name)s. The course has: %(lessons)s.")
        raise RefusalError(message % {"name": min(unknown), "lessons": ", ".join(lessons)})
    chosen = {
        lesson.id: [task.id for task in lesson.tasks]
        for lesson in lessons.values()
        if lesson.tasks and (lesson.id in lesson_ids or not (lesson_ids or assignments))
    }
    for assignment in assignments:
        title = assignment.title
        heading = f"{title} ({assignment.id})" if title in chosen else title
        chosen[heading] = [task for task in site.course.tasks if task in assignment.task_ids]
    return chosen
