"""What a class is doing just now: who is stuck, for how long, and on which mistake."""

import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select

from app.models import Attempt, Classroom, Learner
from app.models.base import now
from app.services.people import classes
from app.services.progress.groups import Group, Groups, load_samples
from app.services.progress.tally import Tally, tally
from app.services.scoring import scores
from app.services.scoring.sheets import Score
from app.site import db, site
from exercises.model import Task
from graders.verdict import fingerprint

STUCK_AFTER_TRIES = 3
STUCK_AFTER = timedelta(minutes=5)
GONE_AFTER = timedelta(minutes=30)  # a learner who is inactive this long has probably left
SHOWN_GROUPS = 12
TICK_SECONDS = 20
RECENT_ATTEMPTS = 200


@dataclass(slots=True)
class Struggle:
    """The task on which a learner was last stuck, or else their current unsolved task."""

    learner: Learner
    group: Group
    tries: int
    lasted: timedelta  # since their first answer to it in this period
    quiet: timedelta  # since their last answer to it

    @property
    def stuck(self) -> bool:
        return self.tries >= STUCK_AFTER_TRIES or self.lasted >= STUCK_AFTER

    @property
    def urgency(self) -> tuple[bool, bool, timedelta]:
        return self.quiet < GONE_AFTER, self.stuck, self.lasted


@dataclass
class LiveView:
    learners: list[Learner]
    silent: list[Learner]
    struggles: list[Struggle]  # the most urgent first
    groups: list[Group]
    further_groups: int
    tallies: list[Tally]  # of the tasks that were answered in this period, in teaching order
    busiest: Task | None  # the one that most learners answered last


def pulse(classroom: Classroom) -> str:
    """A cheap fingerprint that changes when an answer arrives or is graded, or a learner joins.

    It also changes every TICK_SECONDS, to update durations and show rarer changes such as regrades.
    """
    newest = select(func.max(Attempt.id)).correlate(None).scalar_subquery()
    # The highest id is not enough, since PostgreSQL may commit a lower id after a higher one.
    recent = select(func.count(Attempt.score)).where(Attempt.id > newest - RECENT_ATTEMPTS)
    ungraded = select(func.count(Attempt.id) + func.count(Attempt.fault)).filter_by(score=None)
    members = select(func.count()).where(Learner.classroom_id == classroom.id)
    counts = [query.scalar_subquery() for query in (recent, ungraded, members)]
    found = db.execute(select(newest, *counts)).one()
    state = *found, classroom.join_seed, classroom.joinable, time.time() // TICK_SECONDS
    return fingerprint(state)


def view_of(classroom: Classroom, period: timedelta) -> LiveView:
    """Build the live view from this period's answers, in a fixed number of queries."""
    moment, tasks = now(), site.course.tasks
    learners = {learner.id: learner for learner in classes.learners(classroom)}
    work = [w for w in _work(classroom, moment - period) if w[1] in learners and w[2] in tasks]
    latest = {learner_id: task_id for _, learner_id, task_id, *_ in work}
    answered = {task_id for _, _, task_id, *_ in work}
    # Essays are left out: a learner who waits for a mark is not stuck.
    active = [t for t in tasks.values() if t.id in answered and not t.question.marked_by_hand]
    earned = scores.of_class(classroom, [task.id for task in active])
    groups, struggles = Groups(), dict[int, Struggle]()
    for attempt_id, learner_id, task_id, first, last, mistake, behaviour in work:
        task, score = tasks[task_id], earned[learner_id].get(task_id) or Score()
        if score.solved or score.override or task.question.marked_by_hand:
            continue
        group = groups.add(learners[learner_id], task, attempt_id, mistake, behaviour)
        struggle = Struggle(learners[learner_id], group, score.tries, moment - first, moment - last)
        if struggle.stuck:
            struggles[learner_id] = struggle
        elif latest[learner_id] == task_id:
            struggles.setdefault(learner_id, struggle)
    found, here = groups.largest_first(), Counter(latest.values())
    load_samples([*found[:SHOWN_GROUPS], *(struggle.group for struggle in struggles.values())])
    return LiveView(
        learners=list(learners.values()),
        silent=[learner for learner in learners.values() if learner.id not in latest],
        struggles=sorted(struggles.values(), key=lambda each: each.urgency, reverse=True),
        groups=found[:SHOWN_GROUPS],
        further_groups=len(found[SHOWN_GROUPS:]),
        tallies=[tally(task, earned) for task in active],
        busiest=max(active, key=lambda task: here[task.id], default=None),
    )


def _work(
    classroom: Classroom, since: datetime
) -> list[tuple[int, int, str, datetime, datetime, str | None, str]]:
    """Per learner and task: the last graded attempt, and the first one's time. Oldest first."""
    runs = (
        select(
            func.max(Attempt.id).label("id"),
            Attempt.learner_id,
            Attempt.task_id,
            func.min(Attempt.arrived_at).label("first"),
        )
        .where(Attempt.made_in(classroom.id))
        .where(Attempt.arrived_at >= since, Attempt.score.is_not(None))
        .group_by(Attempt.learner_id, Attempt.task_id)
        .subquery()
    )
    last = Attempt.arrived_at, Attempt.mistake, Attempt.behaviour
    query = select(runs, *last).join_from(runs, Attempt, Attempt.id == runs.c.id)
    return [tuple(row) for row in db.connection().execute(query.order_by(runs.c.id))]
