"""Restoring a backup into a server that is running."""

from pathlib import Path
from typing import IO

from flask import current_app
from flask_babel import gettext as _

from app.errors import RefusalError
from app.services.course import store
from app.site import db, site
from app.storage.backups import restoring, saving


def restore(file: IO[bytes]) -> Path:
    """Restore an uploaded backup, and return the path of a backup of the replaced data."""
    if current_app.config["BROKER"]:  # the other servers would go on with the old key
        message = _("Several processes share this data. Stop them all, then use kreide restore.")
        raise RefusalError(message)
    db.close()
    served, data = site.course.folder.resolve(), site.folder.path.resolve()
    with restoring.unpacked(file) as contents:
        before = saving.keep(site.folder, site.engine, "before-restore")
        restoring.restore(contents, site.folder, site.engine)
    if not store.is_bundled() and data not in served.parents:
        site.folder.course = served  # the instructor's own folder, named when Kreide started
    elif site.folder.course:
        store.switch_to(site.folder.course)
    return before
