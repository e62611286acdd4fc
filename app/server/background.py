"""Work that goes on beside the serving of pages."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Background = AbstractContextManager[None]


@contextmanager
def in_background(work: Callable[[threading.Event], None]) -> Iterator[None]:
    """Run `work` in a thread. On exit, set the event that it was given and join the thread."""
    stopping = threading.Event()
    thread = threading.Thread(target=work, args=[stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
