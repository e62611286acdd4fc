"""A learner's attempts, newest first, each beside the one before it at the same task."""

from dataclasses import dataclass

from sqlalchemy import func, select

from app.models import Attempt, Learner
from app.services.progress import differences
from app.site import db, site
from exercises.model import Task

PAGE = 25


@dataclass
class Entry:
    attempt: Attempt
    task: Task | None  # None once the course no longer has it
    number: int  # among their attempts at this task
    previous: str | None  # the answer before

    @property
    def changes(self) -> list[list[differences.Line]] | None:
        """The diff from the previous answer. None for a first answer, one line, or options."""
        answer = self.attempt.answer
        if self.previous is None or (self.task and self.task.question.option_lists()):
            return None
        if "\n" not in answer.strip() and "\n" not in self.previous.strip():
            return None
        return differences.between(self.previous, answer)


@dataclass
class Page:
    entries: list[Entry]
    older: int | None  # what to pass as `before` for the next page


def page(learner: Learner, task: Task | None = None, before: int | None = None) -> Page:
    query = select(
        Attempt.id,
        func.row_number().over(partition_by=Attempt.task_id, order_by=Attempt.id).label("number"),
        func.lag(Attempt.id)
        .over(partition_by=Attempt.task_id, order_by=Attempt.id)
        .label("previous"),
    ).filter_by(learner_id=learner.id)
    numbered = (query.filter_by(task_id=task.id) if task else query).subquery()
    newest = select(numbered).order_by(numbered.c.id.desc()).limit(PAGE + 1)
    rows = db.execute(newest.where(numbered.c.id < before) if before else newest).all()

    shown = rows[:PAGE]
    wanted = {each for attempt_id, _, previous in shown for each in (attempt_id, previous) if each}
    found = {each.id: each for each in db.scalars(select(Attempt).where(Attempt.id.in_(wanted)))}
    entries = [
        Entry(
            found[attempt_id],
            site.course.tasks.get(found[attempt_id].task_id),
            number,
            found[previous].answer if previous else None,
        )
        for attempt_id, number, previous in shown
    ]
    return Page(entries, shown[-1].id if len(rows) > PAGE else None)
