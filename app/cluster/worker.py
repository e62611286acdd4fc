"""A worker: takes attempts from Celery and grades them just as a lone server would."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Flask

from app.cluster.broker import BROKER_ERRORS, GRADE, Broker
from app.models import Attempt
from app.services.grading import verdicts
from app.services.grading.queue import CAPACITY, GradingQueue
from app.site import Site, db
from exercises.model import Course

# Celery's loop does not wake when a thread acknowledges a message, so this timer also wakes it.
TICK_SECONDS = 0.02


def work(app: Flask, ready: Callable[[], None]) -> int:
    """Grade attempts until Ctrl-C or SIGTERM, and return the exit status."""
    site: Site = app.extensions["kreide"]
    broker = Broker(app)
    broker.require()
    lanes = GradingQueue(app, partial(verdicts.grade, only_its_version=True))

    @broker.celery.task(name=GRADE, shared=False)
    def grade(attempt_id: int) -> None:
        with app.app_context():
            attempt = db.get(Attempt, attempt_id)
            db.commit()  # frees the connection for the wait
            if attempt and attempt.state != "graded":
                lanes.wait_for(attempt_id, threading.TIMEOUT_MAX)
        with suppress(*BROKER_ERRORS):
            broker.announce(attempt_id)

    followed: Course | None = None
    queues: set[str] = set()

    def follow_the_course(consumer: Any) -> None:
        nonlocal followed, queues
        if site.course is not followed:
            course = site.course
            wanted = {broker.queue_for(task.version) for task in course.tasks.values()}
            for queue in wanted - queues:
                consumer.add_task_queue(queue)
            for queue in queues - wanted:
                consumer.cancel_task_queue(queue)
            followed, queues = course, wanted

    def connected(consumer: Any) -> None:
        follow_the_course(consumer)
        consumer.timer.call_repeatedly(TICK_SECONDS, follow_the_course, (consumer,))
        ready()

    broker.celery.set_default()  # where the pool's threads look for the task
    controller: Any = broker.celery.WorkController(
        hostname=f"kreide-{os.getpid()}",
        pool_cls="threads",  # the code runs in the sandbox's processes
        concurrency=sum(CAPACITY.values()),
        ready_callback=connected,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))  # Celery takes Ctrl-C for a failure
    with lanes:
        controller.start()
    return int(controller.exitcode or 0)
