"""What a class is doing just now: who is stuck, for how long, and on which mistake."""

import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select, true

from app.models import Attempt, Classroom, Learner
from app.models.base import now
from app.services.people import classes
from app.services.progress.groups import Group, Groups, load_samples
from app.services.scoring import marking
from app.site import db, site
from exercises.model import Task
from graders.verdict import fingerprint

STUCK_AFTER_TRIES = 3
STUCK_AFTER = timedelta(minutes=5)
GONE_AFTER = timedelta(minutes=30)  # quiet for so long, they have probably left
SHOWN_GROUPS = 12
TICK_SECONDS = 20
RECENT_ATTEMPTS = 200


@dataclass(slots=True)
class Struggle:
    """A learner whose latest answer is to a task that they have not solved."""

    learner: Learner
    group: Group
    tries: int
    lasted: timedelta  # since the first of those tries
    quiet: timedelta  # since the last

    @property
    def stuck(self) -> bool:
        return self.tries >= STUCK_AFTER_TRIES or self.lasted >= STUCK_AFTER


@dataclass
class Activity:
    task: Task
    solved: int  # at any time
    trying: int
    here: int  # learners whose latest answer is to this task


@dataclass
class Room:
    learners: list[Learner]
    silent: list[Learner]
    struggles: list[Struggle]  # the most urgent first
    groups: list[Group]
    further_groups: int
    activities: list[Activity]  # in teaching order

    @property
    def busiest(self) -> Task | None:
        return max(self.activities, key=lambda each: each.here).task if self.activities else None


def pulse(classroom: Classroom) -> str:
    """Changes when an answer arrives or is graded or somebody joins, and it reads next to nothing.

    It also ticks, which moves the durations on and brings in rarer changes such as a regrade.
    """
    newest = select(func.max(Attempt.id)).correlate(None).scalar_subquery()
    # Counted, since PostgreSQL may commit a lower id after a higher one.
    recent = select(func.count(Attempt.score)).where(Attempt.id > newest - RECENT_ATTEMPTS)
    ungraded = select(func.count(Attempt.id) + func.count(Attempt.fault)).filter_by(score=None)
    members = select(func.count()).where(Learner.classroom_id == classroom.id)
    counts = [query.scalar_subquery() for query in (recent, ungraded, members)]
    found = db.execute(select(newest, *counts)).one()
    state = *found, classroom.join_seed, classroom.joinable, time.time() // TICK_SECONDS
    return fingerprint(state)


def look(classroom: Classroom, period: timedelta) -> Room:
    """From the answers of this period, in four queries however large the class."""
    moment, tasks = now(), site.course.tasks
    learners = {learner.id: learner for learner in classes.learners(classroom)}
    work = [w for w in _work(classroom, moment - period) if w[1] in learners and w[2] in tasks]
    latest = {learner_id: task_id for _, learner_id, task_id, *_ in work}
    active = {task_id for _, _, task_id, *_ in work}
    active -= {task.id for task in marking.essay_tasks()}  # nobody is stuck on waiting for a mark
    solved = _solved(classroom, active)

    groups, struggles, trying = Groups(), [], Counter[str]()
    for attempt_id, learner_id, task_id, tries, first, last, mistake, behaviour in work:
        if task_id in active and (learner_id, task_id) not in solved:
            learner = learners[learner_id]
            group = groups.add(learner, tasks[task_id], attempt_id, mistake, behaviour)
            trying[task_id] += 1
            if latest[learner_id] == task_id:
                struggles.append(Struggle(learner, group, tries, moment - first, moment - last))
    struggles.sort(
        key=lambda each: (each.quiet < GONE_AFTER, each.stuck, each.lasted), reverse=True
    )
    found = groups.largest_first()
    load_samples([*found[:SHOWN_GROUPS], *(struggle.group for struggle in struggles)])

    solvers, here = Counter(task_id for _, task_id in solved), Counter(latest.values())
    return Room(
        learners=list(learners.values()),
        silent=[learner for learner in learners.values() if learner.id not in latest],
        struggles=struggles,
        groups=found[:SHOWN_GROUPS],
        further_groups=len(found[SHOWN_GROUPS:]),
        activities=[
            Activity(task, solvers[task.id], trying[task.id], here[task.id])
            for task in tasks.values()
            if task.id in active
        ],
    )


def _work(
    classroom: Classroom, since: datetime
) -> list[tuple[int, int, str, int, datetime, datetime, str | None, str]]:
    """For each learner and task, oldest first: the last graded attempt and what led up to it."""
    runs = (
        select(
            func.max(Attempt.id).label("id"),
            Attempt.learner_id,
            Attempt.task_id,
            func.count().label("tries"),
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


def _solved(classroom: Classroom, task_ids: set[str]) -> set[tuple[int, str]]:
    query = select(Attempt.learner_id, Attempt.task_id).where(
        Attempt.made_in(classroom.id),
        Attempt.task_id.in_(task_ids),
        Attempt.counts == true(),
        Attempt.score == 1,
    )
    return {(learner, task) for learner, task in db.connection().execute(query.distinct())}
