"""An event loop for asyncio that needs no socket. It has only timers to wait for."""

import time
from functools import cache


class SleepingSelector:
    """A selector that watches no file, and so only sleeps."""

    def select(self, seconds: float | None) -> list[object]:
        time.sleep(3600 if seconds is None else seconds)
        return []


@cache
def install() -> None:
    """Called only for code that mentions asyncio, which is slow to import."""
    import asyncio

    class Loop(asyncio.BaseEventLoop):
        _selector = SleepingSelector()

        def _process_events(self, events: list[object]) -> None:
            pass

        def _write_to_self(self) -> None:
            pass

    asyncio.new_event_loop = asyncio.events.new_event_loop = Loop
    asyncio.set_event_loop(Loop())
