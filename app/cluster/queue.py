"""A server's side of grading by workers."""

import logging
import time
from typing import Self

from flask import Flask
from sqlalchemy import update

from app.cluster.broker import BROKER_ERRORS, Broker
from app.models import Attempt
from app.services.grading import verdicts
from app.site import db, site

BACKOFF_SECONDS = 2.0  # after a broker error, so that not every request waits for a timeout

log = logging.getLogger(__name__)


class WorkerQueue:
    """Replaces GradingQueue when there is a broker: sends attempts to the workers."""

    def __init__(self, app: Flask) -> None:
        self._broker = Broker(app)
        self._retry_at = 0.0

    def __enter__(self) -> Self:
        self._broker.require()
        return self

    def __exit__(self, *_error: object) -> None:
        pass

    def wait_for(self, attempt_id: int, seconds: float) -> None:
        version = _version_to_grade(attempt_id)
        if version is None or time.monotonic() < self._retry_at:
            return
        deadline = time.monotonic() + seconds
        try:
            self._broker.send(attempt_id, version)
            while time.monotonic() < deadline and not self._broker.hears_of(attempt_id):
                pass
        except BROKER_ERRORS as error:
            self._retry_at = time.monotonic() + BACKOFF_SECONDS
            log.error("Cannot use the broker; attempts are kept and graded later: %s", error)


def _version_to_grade(attempt_id: int) -> str | None:
    """Move the attempt to the task's current version, and return that. None if the task is gone."""
    attempt = db.get(Attempt, attempt_id)
    task = attempt and site.course.tasks.get(attempt.task_id)
    if attempt and task and attempt.task_version != task.version:
        ungraded = update(Attempt).filter_by(id=attempt_id, score=None)
        db.execute(ungraded.values(task_version=task.version))
    db.commit()  # frees the connection for the wait
    if task is None:
        verdicts.grade(attempt_id)  # records a fault: the task is gone
    return task.version if task else None
