"""The threads that grade. The queue itself is the ungraded attempts in the database."""

import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Self

from flask import Flask

from app.services import grading, sittings
from app.site import site

SWEEP_SECONDS = 30.0

log = logging.getLogger(__name__)


class GradingQueue:
    """Grades what it is handed; while entered, also what faults and restarts have left over."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        # More threads than cores, so that a few endless loops do not hold up everyone.
        self._threads = ThreadPoolExecutor((os.cpu_count() or 1) + 4, "grading")
        self._underway: dict[int, Future[None]] = {}
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._sweeper = threading.Thread(target=self._keep_sweeping, name="sweeper", daemon=True)

    def __enter__(self) -> Self:
        self._sweeper.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stopping.set()
        self._sweeper.join()
        self._threads.shutdown(cancel_futures=True)

    def wait_for(self, attempt_id: int, seconds: float) -> None:
        wait([self._add(attempt_id)], seconds)

    def _add(self, attempt_id: int) -> Future[None]:
        with self._lock:
            job = self._underway.get(attempt_id)
            if job is None:
                job = self._threads.submit(self._run, self._grade, attempt_id)
                self._underway[attempt_id] = job
            return job

    def _grade(self, attempt_id: int) -> None:
        try:
            grading.grade(attempt_id)
        finally:
            with self._lock:
                del self._underway[attempt_id]

    def _keep_sweeping(self) -> None:
        self._run(self._sweep)
        self._run(self._warm_up)
        while not self._stopping.wait(SWEEP_SECONDS):
            self._run(self._sweep)

    def _sweep(self) -> None:
        sittings.collect_drafts()
        for attempt_id in grading.ungraded():
            self._add(attempt_id)

    def _warm_up(self) -> None:
        for task_id in site.course.tasks:
            if not self._stopping.is_set():
                grading.warm_up(task_id)

    def _run(self, work: Callable[..., None], *arguments: int) -> None:
        try:
            with self._app.app_context():
                work(*arguments)
        except Exception:  # as from a full disk; the next sweep tries again
            log.exception("Grading was interrupted")
