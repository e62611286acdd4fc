"""Keeps pages coming while requests wait for a verdict or for a learner's code.

Few threads do the work, since more would only fight over the interpreter and the database.
A request that has to wait is replaced by a further thread for as long as it does.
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
        """Gives whether there was a thread to take over."""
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
