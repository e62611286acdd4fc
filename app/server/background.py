"""Work that goes on beside the serving of pages."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Background = AbstractContextManager[None]


@contextmanager
def in_background(work: Callable[[threading.Event], None]) -> Iterator[None]:
    """On leaving, sets the event that the work was given, and waits for it to end."""
    stopping = threading.Event()
    thread = threading.Thread(target=work, args=[stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
