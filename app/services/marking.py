"""Marking essays. A mark becomes its attempt's verdict, so it is scored like any other."""

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import joinedload

from app.models import Attempt, Classroom, Instructor, Learner, Mark
from app.models.attempts import verdict_columns
from app.services import changes, entries
from app.site import db, site
from exercises.model import Task
from graders.kinds.essay import UNMARKED, Essay, marked
from graders.verdict import Verdict


def essay_tasks() -> list[Task]:
    return [task for task in site.course.tasks.values() if isinstance(task.question, Essay)]


def waiting_in(classroom: Classroom) -> dict[tuple[int, str], Attempt]:
    """Each learner's latest essay on a task, if it has no mark. By learner id and task id."""
    if not (tasks := essay_tasks()):
        return {}
    newest = select(func.max(Attempt.id)).where(*_handed_in(classroom, tasks))
    latest = Attempt.id.in_(newest.group_by(Attempt.learner_id, Attempt.task_id))
    found = db.scalars(select(Attempt).where(latest, Attempt.behaviour == UNMARKED))
    return {(attempt.learner_id, attempt.task_id): attempt for attempt in found}


def essays_on(task: Task, classroom: Classroom) -> list[list[Attempt]]:
    """Each learner's versions, newest first. Those who wait for a mark come first."""
    found = select(Attempt).where(*_handed_in(classroom, [task])).order_by(Attempt.id)
    versions: dict[int, list[Attempt]] = {}
    for attempt in db.scalars(found.options(joinedload(Attempt.learner))):
        versions.setdefault(attempt.learner_id, []).insert(0, attempt)
    return sorted(versions.values(), key=lambda theirs: theirs[0].behaviour != UNMARKED)


def _handed_in(classroom: Classroom, tasks: list[Task]) -> list[ColumnElement[bool]]:
    return [
        Attempt.learner_id.in_(select(Learner.id).filter_by(classroom_id=classroom.id)),
        Attempt.task_id.in_([task.id for task in tasks]),
        Attempt.counts | (Attempt.behaviour == UNMARKED),
    ]


def mark(author: Instructor, attempt: Attempt, percent: str, comment: str) -> None:
    """`percent` is as it was typed, with or without its sign."""
    value, comment = entries.share(percent), entries.comment(comment)
    db.add(Mark(attempt_id=attempt.id, score=value, comment=comment))
    learner = attempt.learner
    details = {"before": attempt.score if attempt.counts else None, "after": value}
    changes.record(author, learner.classroom_id, "mark", attempt.task_id, learner.id, **details)
    verdict = marked(value, comment)
    db.execute(update(Attempt).filter_by(id=attempt.id).values(verdict_columns(verdict)))
    db.commit()


def with_mark(attempt: Attempt, verdict: Verdict) -> Verdict:
    """The grader's verdict, unless a person has given theirs: grading again loses no mark."""
    if not verdict.awaits_marking:
        return verdict
    given = db.scalar(select(Mark).filter_by(attempt_id=attempt.id).order_by(Mark.id.desc()))
    return marked(given.score, given.comment) if given else verdict
