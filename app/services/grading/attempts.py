"""Handing in answers, and what a learner gets back."""

import secrets
from http import HTTPStatus

from flask_babel import gettext as _
from pydantic import BaseModel
from sqlalchemy import bindparam, func, select

from app.errors import RefusalError
from app.models import Attempt, Learner
from app.services import validation
from app.services.learning.permissions import Permissions, require
from app.site import db, insert_if_new, site
from exercises.model import Task

MAX_KEY_LENGTH = 200
MOST_QUEUED = 50  # of one learner's attempts
PATIENCE_SECONDS = 10.0
SECONDS_A_PLACE = 0.05  # that asking again waits, or a crowd's asking would crowd out its grading

# Made once, since building a statement takes longer than running it.
QUEUED = select(func.count(Attempt.id)).filter_by(
    learner_id=bindparam("learner_id"), score=None, fault=None
)


class Submission(BaseModel, coerce_numbers_to_str=True):
    answer: str
    key: str | None = None  # the same key again means the same attempt


def submit(
    may: Permissions, task: Task, submission: Submission, wait_behind: int | None = None
) -> Attempt:
    """Store an answer for good, then wait a while for its verdict.

    With more than `wait_behind` learners ahead, return at once, so that the place can be shown.
    """
    require(may.submit(task))
    attempt = _store(may.learner, task, submission)
    if attempt.state != "graded":
        crowded = task.code and wait_behind is not None and place(attempt) - 1 > wait_behind
        _wait(may, attempt, 0 if crowded else PATIENCE_SECONDS)
    return attempt


def new(learner: Learner, task: Task, answer: str, key: str) -> Attempt:
    return Attempt(
        learner_id=learner.id,
        task_id=task.id,
        task_version=task.version,
        variant=learner.variant(task.id),
        key=key,
        answer=answer,
    )


def _store(learner: Learner, task: Task, submission: Submission) -> Attempt:
    key = submission.key or secrets.token_hex(16)
    if len(key) > MAX_KEY_LENGTH:
        raise RefusalError(_("A key can have at most %(limit)d characters.", limit=MAX_KEY_LENGTH))
    attempt = new(learner, task, validation.storable(submission.answer), validation.storable(key))
    has_room = db.scalars(QUEUED, {"learner_id": learner.id}).one() < MOST_QUEUED
    if has_room and insert_if_new(attempt):
        return attempt
    same_key = select(Attempt).filter_by(learner_id=learner.id, task_id=task.id, key=attempt.key)
    if sent_before := db.scalar(same_key):
        return sent_before
    message = _("Many of your answers are still being graded. Send this one again in a moment.")
    raise RefusalError(message, HTTPStatus.TOO_MANY_REQUESTS)


def poll(may: Permissions, attempt_id: int) -> Attempt:
    attempt = own_attempt(may.learner, attempt_id)
    if attempt.state == "queued":
        _wait(may, attempt, min(PATIENCE_SECONDS, 1 + SECONDS_A_PLACE * place(attempt)))
    return attempt


def _wait(may: Permissions, attempt: Attempt, seconds: float) -> None:
    held = may.state(attempt) == "held"  # in a test, the length of the wait would be feedback
    db.commit()  # frees the connection
    with site.threads.stepping_aside() as replaced:
        site.queue.wait_for(attempt.id, seconds if replaced and not held else 0)
    db.refresh(attempt)


def place(attempt: Attempt) -> int:
    """From 1. Learners take turns, so each of those ahead counts once."""
    ahead = (
        select(func.count(Attempt.learner_id.distinct()))
        .filter_by(score=None, fault=None)
        .where(Attempt.id < attempt.id, Attempt.learner_id != attempt.learner_id)
    )
    return 1 + db.scalars(ahead).one()


def own_attempt(learner: Learner, attempt_id: int) -> Attempt:
    """Somebody else's attempt looks just like one that does not exist."""
    attempt = db.get(Attempt, attempt_id)
    if attempt is None or attempt.learner_id != learner.id:
        raise RefusalError(_("There is no such attempt."), HTTPStatus.NOT_FOUND)
    return attempt


def history(learner: Learner, task: Task) -> list[Attempt]:
    """Newest first."""
    theirs = select(Attempt).filter_by(learner_id=learner.id, task_id=task.id)
    return list(db.scalars(theirs.order_by(Attempt.id.desc())))


def fault_message() -> str:
    """What a learner is told of a fault, since its cause may quote the solution."""
    return _(
        "Your answer is saved, but it cannot be graded right now. That is not your fault,"
        " and it will be tried again."
    )
