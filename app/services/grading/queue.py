"""Schedules attempts on the grading threads. The database records what is still ungraded.

An attempt starts in the quick lane. If its code runs long, it moves to a slower lane and frees
its slot for the next attempt. So endless loops delay only other endless loops.
"""

import os
import threading
from bisect import insort
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from flask import Flask

from app.models import Attempt
from app.services.grading import verdicts
from app.site import db, site
from graders.sandbox.channel import Cancelled, on_long_run

CORES = os.cpu_count() or 1
QUICK, SLOW, ENDLESS = range(3)
# How many attempts may run at once in each lane. Each may use half a gigabyte.
CAPACITY = {QUICK: CORES + 1, SLOW: CORES + 6, ENDLESS: CORES + 4}
ENDLESS_SECONDS = 0.5
PER_LEARNER = 2  # attempts at once, so that a fixed program need not wait for an endless one


@dataclass(order=True)
class Turn:
    runs_code: bool  # other answers take no time, and go first
    earlier: int  # this learner's queued attempts: everybody's first goes before anybody's second
    attempt_id: int
    learner_id: int
    lane: int = QUICK
    over: threading.Event = field(default_factory=threading.Event)


class GradingQueue:
    def __init__(self, app: Flask, grade: Callable[[int], None] = verdicts.grade) -> None:
        self._app, self._give_verdict = app, grade
        self._threads = ThreadPoolExecutor(sum(CAPACITY.values()), "grading")
        self._lock = threading.Lock()
        self._turns: dict[int, Turn] = {}
        self._per_learner = Counter[int]()
        self._waiting: dict[int, list[Turn]] = {QUICK: [], ENDLESS: []}
        self._running: list[Turn] = []
        self._stopping = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        """Cancel long runs. Their attempts are graded after the next start."""
        with self._lock:
            self._stopping = True
            for turn in self._turns.values():
                turn.over.set()
        self._threads.shutdown()

    def wait_for(self, attempt_id: int, seconds: float) -> None:
        if attempt := db.get(Attempt, attempt_id):
            task = site.course.tasks.get(attempt.task_id)
            turn = self._enqueue(
                attempt_id, attempt.learner_id, bool(task and task.question.runs_code)
            )
            turn.over.wait(0 if self._stopping else seconds)

    def _enqueue(self, attempt_id: int, learner_id: int, runs_code: bool) -> Turn:
        with self._lock:
            if attempt_id not in self._turns:
                turn = Turn(runs_code, self._per_learner[learner_id], attempt_id, learner_id)
                self._turns[attempt_id] = turn
                self._per_learner[learner_id] += 1
                insort(self._waiting[QUICK], turn)
                self._start_next()
            return self._turns[attempt_id]

    def _has_room(self, lane: int) -> bool:
        return sum(turn.lane == lane for turn in self._running) < CAPACITY[lane]

    def _may_start(self, turn: Turn) -> bool:
        return sum(other.learner_id == turn.learner_id for other in self._running) < PER_LEARNER

    def _start_next(self) -> None:
        for lane, waiting in self._waiting.items():
            while not self._stopping and self._has_room(lane):
                if not (turn := next(filter(self._may_start, waiting), None)):
                    break
                waiting.remove(turn)
                self._running.append(turn)
                self._threads.submit(self._grade, turn)

    def _grade(self, turn: Turn) -> None:
        on_long_run.set(partial(self._change_lanes, turn))
        cancelled = False
        try:
            with self._app.app_context():
                self._give_verdict(turn.attempt_id)
        except Cancelled:
            cancelled = True
        except Exception as error:  # as from a full disk; a sweep will try again
            verdicts.log_fault(f"grade attempt {turn.attempt_id}", error)
        with self._lock:
            self._running.remove(turn)
            if cancelled:
                turn.lane = ENDLESS
                insort(self._waiting[ENDLESS], turn)
            else:
                del self._turns[turn.attempt_id]
                self._per_learner[turn.learner_id] -= 1
                turn.over.set()
            self._start_next()

    def _change_lanes(self, turn: Turn, seconds: float) -> None:
        lane = ENDLESS if seconds > ENDLESS_SECONDS else SLOW
        with self._lock:
            if self._stopping:
                raise Cancelled
            if lane > turn.lane and self._has_room(lane):
                turn.lane = lane
                self._start_next()
            elif lane > turn.lane and lane == ENDLESS:
                raise Cancelled  # _grade queues it again, in the endless lane
