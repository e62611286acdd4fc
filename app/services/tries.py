"""The few attempts that a score can come from, picked out by the database."""

from collections.abc import Iterable
from datetime import datetime
from itertools import chain
from typing import Any, cast

from sqlalchemy import Select, and_, case, false, func, literal, select, true

from app.models import Assignment, Attempt, NewVerdict, Regrade, Sitting
from app.site import db

# Learner id, task id, score, arrival, how many tries it stands for, and how many came before it.
Try = tuple[int, str, float, datetime, int, int]
Attempts = Select[*tuple[Any, ...]]
Learners = Select[Any] | list[int]

KEYS = Attempt.id, Attempt.learner_id, Attempt.task_id, Attempt.arrived_at
AS_GRADED: Attempts = select(*KEYS, Attempt.score, Attempt.counts)


def as_regraded(regrade: Regrade) -> Attempts:
    """Those at the regrade's task, as they will be once it is applied."""
    new = and_(NewVerdict.attempt_id == Attempt.id, NewVerdict.regrade_id == regrade.id)
    score = func.coalesce(NewVerdict.score, Attempt.score).label("score")
    counts = func.coalesce(NewVerdict.counts, Attempt.counts).label("counts")
    at_task = select(*KEYS, score, counts).where(Attempt.task_id == regrade.task_id)
    return at_task.outerjoin(NewVerdict, new)


def first_to_each_score(attempts: Attempts, whose: Learners, guessable: list[str]) -> Iterable[Try]:
    """A later try with the same score can only be worth less. Earlier ones matter if guessable."""
    each, earlier = attempts.subquery(), attempts.subquery()
    reached = (
        select(
            each.c.learner_id,
            each.c.task_id,
            each.c.score,
            func.min(each.c.arrived_at).label("arrived_at"),
            func.count().label("tries"),
            func.min(each.c.id).label("id"),
        )
        # Given "= true", SQLite sorts the rows instead of reading them in the index's order.
        .where(each.c.learner_id.in_(whose), each.c.counts != false())
        .group_by(each.c.learner_id, each.c.task_id, each.c.counts, each.c.score)
        .subquery()
    )
    before = select(func.count()).where(
        earlier.c.learner_id == reached.c.learner_id,
        earlier.c.task_id == reached.c.task_id,
        earlier.c.counts == true(),
        earlier.c.id < reached.c.id,
    )
    matters = reached.c.task_id.in_(guessable) & (reached.c.score > 0)
    query = select(*reached.c[:5], case((matters, before.scalar_subquery()), else_=0))
    return _fetch(query)


def last_in_tests(attempts: Attempts, whose: Learners, tests: list[Assignment]) -> Iterable[Try]:
    """Tests take answers only while the clock runs, so each one since the start is in time."""
    if not tests:
        return []
    each = attempts.subquery()
    test_of = {task: test.id for test in tests for task in test.task_ids}
    last = (
        select(func.max(each.c.id).label("id"), func.count().label("tries"))
        .join(Sitting, Sitting.learner_id == each.c.learner_id)
        .where(
            each.c.learner_id.in_(whose),
            each.c.task_id.in_(test_of),
            Sitting.assignment_id == case(test_of, value=each.c.task_id),
            each.c.counts == true(),
            each.c.arrived_at >= Sitting.started_at,
        )
        .group_by(each.c.learner_id, each.c.task_id)
        .subquery()
    )
    one = attempts.subquery()
    columns = one.c.learner_id, one.c.task_id, one.c.score, one.c.arrived_at, last.c.tries
    query = select(*columns, literal(0)).join_from(last, one, one.c.id == last.c.id)
    return _fetch(query)


def _fetch(query: Attempts) -> Iterable[Try]:
    """Past the ORM and a few at a time: either would double the time for a large class."""
    return cast(Iterable[Try], chain.from_iterable(db.connection().execute(query).partitions(200)))
