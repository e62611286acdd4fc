"""Runs in the guest, whose one link to its host is `_host.call`."""

import gc
import io
import os
import signal
import time
from typing import Any

import _host

from graders.runtimes.python.guest import runner, warm
from graders.sandbox.wasm import protocol

current = runner.Runner(len)
_sleep = time.sleep


class Requests(io.RawIOBase):
    def __init__(self) -> None:
        self.unread = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self.unread.readinto(buffer)):
            self.unread = io.BytesIO(_host.call(protocol.READ))
        return count


def write(data: bytes) -> None:
    for start in range(0, len(data), protocol.CHUNK):
        _host.call(protocol.WRITE + data[start : start + protocol.CHUNK])


def sleep(seconds: Any, /) -> None:
    """The host does the waiting, so that it knows a sleeper from one who waits for a core."""
    if not seconds >= 0:
        _sleep(seconds)  # for its error
    _host.call(protocol.SLEEP + protocol.SECONDS.pack(seconds))


def process_time() -> float:
    """WASI would give the time of day."""
    return float(protocol.SECONDS.unpack(_host.call(protocol.CLOCK))[0])


def warm_up(packages: list[str]) -> None:
    """Leave the interpreter as each attempt will find it."""
    time.sleep, time.process_time = sleep, process_time
    runner.prepare()
    warm.import_ahead(packages)
    os.environ.clear()
    signal.signal(protocol.TIME_UP, lambda _, frame: current.report_time_out(frame))
    for _ in range(20):  # lets the interpreter specialise the runner's code
        warm.run_sample()
    gc.collect()
    gc.freeze()


def serve() -> None:
    global current
    warm.run_sample()
    current = runner.Runner(write)
    _host.call(protocol.READY)
    current.serve(io.BufferedReader(Requests()))
