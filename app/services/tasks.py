"""Which tasks a learner may work on, and with which numbers."""

import hashlib
from http import HTTPStatus

from flask_babel import gettext as _

from app.errors import RefusalError
from app.models import Learner
from app.services.permissions import Permissions
from exercises.model import Task


def open_task(may: Permissions, task_id: str) -> Task:
    if task := may.tasks.get(task_id):
        return task
    if may.test_stage(task_id) == "over":
        raise RefusalError(_("This test is over."), HTTPStatus.FORBIDDEN)
    if may.writing:
        raise RefusalError(_("This is closed while you sit a test."), HTTPStatus.FORBIDDEN)
    raise RefusalError(_("There is no such task."), HTTPStatus.NOT_FOUND)


def variant(learner: Learner, task: Task) -> int:
    """Stable for a learner and task, never the author's 0, and small enough for any database."""
    digest = hashlib.sha256(f"{learner.id}:{task.id}".encode()).digest()
    return 1 + int.from_bytes(digest) % (2**31 - 1)
