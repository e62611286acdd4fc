"""Reloads the course whenever its files are saved, unless they have errors."""

import logging
import threading
import time

from app.server.background import Background, in_background
from app.services.course import store
from app.site import Site
from exercises.revisions import snapshot

PAUSE_SECONDS = 0.3
# However large the course, scanning its files takes no more than this share of a core.
MAX_CPU_SHARE = 0.03

log = logging.getLogger(__name__)


def reloading(site: Site) -> Background:
    data = site.folder.path.absolute()
    at_start = snapshot(site.course.folder, data)

    def watch(stopping: threading.Event) -> None:
        served = tried = last = at_start
        pause = PAUSE_SECONDS
        while not stopping.wait(pause):
            start = time.thread_time()
            before, last = last, snapshot(site.course.folder, data)
            pause = max(PAUSE_SECONDS, (time.thread_time() - start) / MAX_CPU_SHARE)
            # Wait for two equal snapshots, since an editor may be halfway through saving.
            if last == tried or last != before:
                continue
            tried = last
            try:
                store.reload(site, last ^ served)
            except Exception:  # the next save must still be seen
                log.exception("The course could not be reloaded")
                continue
            for error in site.course_errors:
                log.error("%s", error)
            if not site.course_errors:
                served = last

    return in_background(watch)
