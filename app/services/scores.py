"""The one place where attempts become scores.

A task's score is that of its best try. Where answers can be guessed, each try is worth half
as much as the one before. An answer that could not be read, or is not yet graded, is no try.
"""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import ColumnElement, case, func, select, true
from sqlalchemy.orm import aliased

from app.models import Attempt, Classroom, Learner
from app.site import db, site
from exercises.model import Task

WORTH_AFTER_WRONG_TRY = 0.5


@dataclass
class Score:
    value: float = 0.0  # from 0 to 1
    tries: int = 0
    solved: bool = False  # though wrong tries may have lowered the value


def worth(task: Task, earlier_tries: int) -> float:
    """What a right answer scores after this many tries."""
    return WORTH_AFTER_WRONG_TRY**earlier_tries if task.question.guessable else 1.0


def of_learner(learner: Learner) -> dict[str, Score]:
    """By task id. A task that was not attempted is missing."""
    return _derive(Attempt.learner_id == learner.id)[learner.id]


def of_class(classroom: Classroom) -> dict[int, dict[str, Score]]:
    """By learner id, then as in of_learner. One query, however large the class."""
    members = select(Learner.id).filter_by(classroom_id=classroom.id)
    return _derive(Attempt.learner_id.in_(members))


def _derive(whose: ColumnElement[bool]) -> dict[int, dict[str, Score]]:
    tasks = site.course.tasks
    # Only the first try to reach each score can be the best, so the database drops the rest.
    reached = (
        select(
            Attempt.learner_id,
            Attempt.task_id,
            Attempt.score,
            func.min(Attempt.id).label("first_id"),
            func.count().label("tries"),
        )
        .where(whose, Attempt.counts == true())
        .group_by(Attempt.learner_id, Attempt.task_id, Attempt.counts, Attempt.score)
        .subquery()
    )
    earlier = aliased(Attempt)
    count_earlier = select(func.count()).where(
        earlier.learner_id == reached.c.learner_id,
        earlier.task_id == reached.c.task_id,
        earlier.counts == true(),
        earlier.id < reached.c.first_id,
    )
    guessable = [task.id for task in tasks.values() if task.question.guessable]
    matters = reached.c.task_id.in_(guessable) & (reached.c.score > 0)
    query = select(reached, case((matters, count_earlier.scalar_subquery()), else_=0))

    scores: dict[int, dict[str, Score]] = defaultdict(dict)
    for learner_id, task_id, result, _first_id, tries, earlier_tries in db.execute(query):
        if task := tasks.get(task_id):
            score = scores[learner_id].setdefault(task_id, Score())
            score.value = max(score.value, result * worth(task, earlier_tries))
            score.tries += tries
            score.solved |= result == 1
    return scores
