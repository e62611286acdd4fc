"""An uploaded question bank becomes a lesson of the course that is being served."""

import shutil
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING

from flask import current_app
from flask_babel import gettext as _

from app.errors import RefusalError
from app.services.course import store
from app.site import site
from exercises.importers.bank import MAX_BYTES, BankError
from exercises.loader import BUNDLED

if TYPE_CHECKING:
    from exercises.importers.lesson import Report

_one_at_a_time = threading.Lock()


def add_to_course(file: IO[bytes], filename: str, closed: bool) -> "Report":
    from exercises.importers.lesson import import_bank  # slow to load, and seldom needed

    data, name = file.read(MAX_BYTES + 1), PureWindowsPath(filename).stem
    import_into = partial(import_bank, data, name, sandbox=site.sandbox, closed=closed, translate=_)
    try:
        with _one_at_a_time:
            if store.is_bundled():
                return _add_to_copy(import_into)
            report = import_into(site.course.folder)
            if report.lesson:
                store.add_lesson(report.lesson)
            return report
    except (BankError, OSError) as error:
        cause = error.told(_) if isinstance(error, BankError) else error
        message = _("This file cannot be imported: %(cause)s.", cause=cause)
        raise RefusalError(message) from error


def _add_to_copy(import_into: Callable[[Path], "Report"]) -> "Report":
    if current_app.config["BROKER"]:  # the other processes would not learn of the copy
        raise RefusalError(_("With workers, imports need a course folder that all of them share."))
    own = store.editable_folder()
    with TemporaryDirectory(dir=site.folder.path) as scratch:
        course = own if own.exists() else shutil.copytree(BUNDLED, Path(scratch, own.name))
        report = import_into(course)
        if report.lesson:
            course.rename(own)
            report.lesson = own / report.lesson.name
            store.switch_to(own)
    return report
