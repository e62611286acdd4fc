"""Resizes the thread pool, so that pages are served while requests wait for code to run.

Few threads do the work, since more would only contend for the GIL and the database.
The pool grows by one thread for each waiting request, until that wait ends.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

WORKING = 6
SPARE = 2  # so that a lone wait starts no thread
MOST_WAITING = 1000


class WebThreads:
    def __init__(self) -> None:
        self.resize: Callable[[int], None] = lambda _count: None  # set by the server
        self._waiting = 0
        self._lock = threading.Lock()

    @contextmanager
    def waiting(self) -> Iterator[bool]:
        """Add a thread while the caller waits. Yields False if too many are waiting already."""
        waiting = self._count(+1)
        try:
            yield waiting <= MOST_WAITING
        finally:
            self._count(-1)

    def _count(self, change: int) -> int:
        with self._lock:
            self._waiting += change
            self.resize(WORKING + min(max(SPARE, self._waiting), MOST_WAITING))
            return self._waiting

    def freeze(self) -> None:
        with self._lock:
            self.resize = lambda _count: None
