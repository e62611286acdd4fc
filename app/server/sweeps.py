"""Every few seconds: retries attempts that have no verdict, and collects tests that have ended."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from flask import Flask

from app.server.background import in_background
from app.services.grading import verdicts
from app.services.schedule import sittings
from app.site import site
from exercises.model import Course

SWEEP_SECONDS = 5.0
LONGEST_PAUSE = 128  # sweeps


@contextmanager
def sweeping(app: Flask) -> Iterator[None]:
    """Open the grading queue and run the sweeps in the background, until the block ends."""
    with app.extensions["kreide"].queue, in_background(partial(_keep_sweeping, app)):
        yield


def _keep_sweeping(app: Flask, stopping: threading.Event) -> None:
    retries = RetrySchedule()
    while not stopping.is_set():
        try:
            with app.app_context():
                for attempt_id in retries.due(verdicts.ungraded(), site.course):
                    site.queue.wait_for(attempt_id, 0)
                sittings.collect_drafts()
        except Exception as error:
            verdicts.log_fault("grade what is waiting", error)
        stopping.wait(SWEEP_SECONDS)


class RetrySchedule:
    """Exponential backoff for ungraded attempts. It starts over when the course is reloaded."""

    def __init__(self) -> None:
        self.sweeps: dict[int, int] = {}
        self.course: Course | None = None

    def due(self, ungraded: list[int], course: Course) -> list[int]:
        seen = self.sweeps if course is self.course else {}
        self.sweeps = {attempt_id: seen.get(attempt_id, 0) + 1 for attempt_id in ungraded}
        self.course = course
        return [
            attempt_id
            for attempt_id, sweeps in self.sweeps.items()
            if sweeps.bit_count() == 1 or sweeps % LONGEST_PAUSE == 0
        ]
