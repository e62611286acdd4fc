"""Work that goes on beside the serving of pages."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def in_background(work: Callable[[], None], stopping: threading.Event) -> Iterator[None]:
    """On leaving, sets the event and waits for the work to end."""
    thread = threading.Thread(target=work, name=work.__name__, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
