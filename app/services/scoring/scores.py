"""The one place where attempts, deadlines and corrections become scores.

A task's score is that of its best try, less any penalty for that try's lateness. Where answers
can be guessed, each try is worth half as much as the one before. In a test, which gives no
feedback, only the last try counts. An answer that could not be read, or is not yet graded, is no
try, and none counts once the class has been shown the solution. What a regrade has kept competes
like a try, and an override beats everything.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from sqlalchemy import select

from app.models import Classroom, KeptScore, Learner, Override, Regrade
from app.services.schedule.timetable import Timetable
from app.services.scoring import tries
from app.site import db, site
from exercises.model import Task

WORTH_AFTER_WRONG_TRY = 0.5


@dataclass(slots=True)
class Score:
    value: float = 0.0  # from 0 to 1
    tries: int = 0
    solved: bool = False  # though wrong tries or lateness may have lowered the value

    # Why the value is what it is. The first three are of the try that counts.
    earned: float = 0.0  # before the penalty
    penalty: float = 0.0  # the share lost by being late
    arrived_at: datetime | None = None
    kept: bool = False  # from before a regrade, which would have lowered it
    after_solution: bool = False  # some try came too late to count
    override: Override | None = None

    @property
    def graded(self) -> float:
        """The value but for an override."""
        return round(self.earned * (1 - self.penalty), 9)

    def consider(self, earned: float, penalty: float, arrived_at: datetime) -> bool:
        """Make this the try that counts, if it is the best so far."""
        value = round(earned * (1 - penalty), 9)
        if self.arrived_at and (value, earned) <= (self.value, self.earned):
            return False
        self.value, self.earned, self.penalty, self.arrived_at = value, earned, penalty, arrived_at
        return True


Scores = dict[int, dict[str, Score]]
Correction = TypeVar("Correction", KeptScore, Override)


def worth(task: Task, earlier_tries: int) -> float:
    """What a right answer earns after this many tries."""
    return WORTH_AFTER_WRONG_TRY**earlier_tries if task.question.guessable else 1.0


def of_learner(learner: Learner, timetable: Timetable | None = None) -> dict[str, Score]:
    """By task id. A task that was neither attempted nor overridden is missing."""
    timetable = timetable or Timetable(learner.classroom_id, learner)
    return _derive([learner.id], timetable, tries.AS_GRADED)[learner.id]


def of_class(classroom: Classroom, task_ids: Collection[str] | None = None) -> Scores:
    """By learner id, then as in of_learner. At most nine queries, however large the class.

    With `task_ids` it is quicker, and only their scores are to be relied on.
    """
    attempts = tries.AS_GRADED if task_ids is None else tries.at(task_ids)
    return _derive(_members(classroom.id), Timetable(classroom.id), attempts)


def around(regrade: Regrade) -> dict[int, tuple[Score, Score]]:
    """By learner id: the task's score now, and after the regrade if nothing is kept."""
    members, timetable = _members(regrade.classroom_id), Timetable(regrade.classroom_id)
    before = _derive(members, timetable, tries.at([regrade.task_id]))
    after = _derive(members, timetable, tries.as_regraded(regrade), keep=False)
    task_id = regrade.task_id
    return {
        who: (before[who].get(task_id, Score()), after[who].get(task_id, Score()))
        for who in {*before, *after}
        if task_id in before[who] or task_id in after[who]
    }


def _members(classroom_id: int) -> list[int]:
    return list(db.scalars(Learner.ids_in(classroom_id)))


def _derive(
    whose: list[int], timetable: Timetable, attempts: tries.Attempts, keep: bool = True
) -> Scores:
    scores = _of_tries(whose, timetable, attempts)
    if keep:
        for kept in _rows(KeptScore, whose):
            _weigh_kept(kept, scores[kept.learner_id], timetable)
    for override in _rows(Override, whose):
        score = scores[override.learner_id].setdefault(override.task_id, Score())
        score.value, score.override = override.value, override
    return scores


def _of_tries(whose: list[int], timetable: Timetable, attempts: tries.Attempts) -> Scores:
    tasks, in_tests = site.course.tasks, timetable.in_tests
    scores: Scores = defaultdict(dict)
    found = tries.that_matter(attempts, whose, timetable)
    for learner_id, task_id, result, arrived_at, count, earlier in found:
        if task_id not in tasks:
            continue
        own = scores[learner_id]
        score = own.get(task_id) or own.setdefault(task_id, Score())
        score.tries += count
        score.solved |= result == 1
        earned = result * worth(tasks[task_id], earlier) if earlier else result
        if earned <= score.value and task_id not in in_tests:
            continue
        solution_at = timetable.solution_at(task_id, learner_id)
        if solution_at and arrived_at > solution_at:
            score.after_solution = True
        else:
            score.consider(earned, timetable.penalty(task_id, learner_id, arrived_at), arrived_at)
    return scores


def _weigh_kept(kept: KeptScore, own: dict[str, Score], timetable: Timetable) -> None:
    score = own.get(kept.task_id, Score())
    if kept.task_id in timetable.in_tests:  # only as long as no later answer has replaced it
        sitting = timetable.terms(timetable.of_task[kept.task_id], kept.learner_id).sitting
        if not sitting or kept.arrived_at < (score.arrived_at or sitting.started_at):
            return
    lost = timetable.penalty(kept.task_id, kept.learner_id, kept.arrived_at)
    score.kept = score.consider(kept.earned, lost, kept.arrived_at)
    own[kept.task_id] = score


def _rows(table: type[Correction], whose: list[int]) -> list[Correction]:
    """Those on tasks that the course still has."""
    theirs = db.scalars(select(table).where(table.learner_id.in_(whose)))
    return [row for row in theirs if row.task_id in site.course.tasks]
