"""Class lists."""

import csv
from collections import Counter

from flask_babel import gettext as _

from app.errors import RefusalError
from app.models import Classroom
from app.services import classes
from app.site import db
from graders.text import decode

MAX_BYTES = 5 * 2**20


def read(data: bytes) -> list[str]:
    """The names in the first column."""
    if len(data) > MAX_BYTES:
        raise RefusalError(_("That is too large to send."))
    names = [row[0] for row in csv.reader(decode(data).splitlines()) if row and row[0].strip()]
    return [classes.clean_name(name) for name in names if name.casefold() != "name"]


def enrol(classroom: Classroom, names: list[str]) -> list[tuple[str, str | None]]:
    """Each name with its new personal code, or with None if that learner is already there."""
    present = Counter(learner.name for learner in classes.learners(classroom))
    added: list[tuple[str, str | None]] = []
    for name in names:
        present[name] -= 1
        added.append((name, classes.new_learner(classroom, name)[1] if present[name] < 0 else None))
    db.commit()
    return added
