"""Which tasks a learner may work on, and with which numbers."""

import hashlib
from http import HTTPStatus

from flask_babel import gettext as _

from app.errors import RefusalError
from app.models import Learner
from app.services.permissions import Permissions
from exercises.model import Task


def open_tasks(learner: Learner) -> dict[str, Task]:
    """In teaching order."""
    return Permissions(learner).tasks


def open_task(learner: Learner, task_id: str) -> Task:
    task = open_tasks(learner).get(task_id)
    if task is None:
        raise RefusalError(_("There is no such task."), HTTPStatus.NOT_FOUND)
    return task


def variant(learner: Learner, task: Task) -> int:
    """Stable for a learner and task, never the author's 0, and small enough for any database."""
    digest = hashlib.sha256(f"{learner.id}:{task.id}".encode()).digest()
    return 1 + int.from_bytes(digest) % (2**31 - 1)
