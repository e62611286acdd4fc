"""Handing in answers, and what a learner gets back."""

import secrets
from http import HTTPStatus

from flask_babel import gettext as _
from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from app.errors import RefusalError
from app.models import Attempt, Classroom, Learner
from app.services import tasks
from app.services.permissions import Permissions, require
from app.site import db, site
from exercises.model import Task
from graders.question import MAX_ANSWER_LENGTH

MAX_KEY_LENGTH = 200
PATIENCE_SECONDS = 10.0


class Submission(BaseModel, coerce_numbers_to_str=True):
    answer: str
    key: str | None = None  # the same key again means the same attempt


def submit(learner: Learner, task: Task, submission: Submission) -> Attempt:
    """Store an answer for good, then wait a while for its verdict."""
    may = Permissions(learner)
    require(may.submit(task))
    attempt = _store(learner, task, submission)
    if attempt.state != "graded":
        # In a test, the length of the wait would be feedback.
        site.queue.wait_for(attempt.id, PATIENCE_SECONDS if may.see_verdict(task) else 0)
        db.refresh(attempt)
    return attempt


def storable(text: str) -> str:
    """An answer, a draft or a program to run, with plain line ends. Refused if it cannot be one."""
    text = text.replace("\r\n", "\n")
    if len(text) > MAX_ANSWER_LENGTH:
        message = _("An answer can have at most %(limit)d characters.", limit=MAX_ANSWER_LENGTH)
        raise RefusalError(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    if "\0" in text:  # PostgreSQL cannot store it
        raise RefusalError(_("This is not text: it contains a null character."))
    return text


def _store(learner: Learner, task: Task, submission: Submission) -> Attempt:
    answer = storable(submission.answer)
    key = submission.key or secrets.token_hex(16)
    if len(key) > MAX_KEY_LENGTH:
        raise RefusalError(_("A key can have at most %(limit)d characters.", limit=MAX_KEY_LENGTH))
    key = storable(key)

    identity = {"learner_id": learner.id, "task_id": task.id, "key": key}
    attempt = Attempt(
        **identity, task_version=task.version, variant=tasks.variant(learner, task), answer=answer
    )
    db.add(attempt)
    try:
        db.commit()
    except IntegrityError:
        db.rollback()
        attempt = db.scalars(select(Attempt).filter_by(**identity)).one()
        db.commit()  # frees the connection for the wait
    return attempt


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


def ungraded_in(classroom: Classroom) -> dict[tuple[int, str], Attempt]:
    """The latest attempt that still lacks a verdict, by learner id and task id."""
    waiting = db.scalars(
        select(Attempt)
        .filter_by(score=None)
        .where(Attempt.learner.has(classroom_id=classroom.id))
        .order_by(Attempt.id)
    )
    return {(attempt.learner_id, attempt.task_id): attempt for attempt in waiting}


def fault_message() -> str:
    """What a learner is told of a fault, since its cause may quote the solution."""
    return _(
        "Your answer is saved, but it cannot be graded right now. That is not your fault,"
        " and it will be tried again."
    )
