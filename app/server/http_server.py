"""Waitress, set up for a lecture hall."""

import json
import logging
import socket
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from app.server.fair_queue import FairQueue
from app.server.threads import SPARE, WORKING, WebThreads
from app.storage.write_lock import on_long_wait
from app.web.security import MAX_UPLOAD_BYTES
from graders.sandbox.backend import SandboxError
from graders.sandbox.channel import on_long_run

CONNECTIONS = 4000
OTHER_FILES = 200  # kept free for the database and the sandboxes
IDLE_SECONDS = 65  # each open connection slows the others down a little
LONG_RUNS = 32  # concurrent slow ungraded runs, as from Run; each may use half a gigabyte


@contextmanager
def web_server(
    app: Flask, listener: socket.socket, **settings: Any
) -> Iterator[Callable[[], None]]:
    """Yield a function that serves until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a burst is no cause for alarm
    sys.setswitchinterval(0.001)  # or each step of grading may wait 5 ms for the GIL
    threads = WebThreads()
    runs = LongRuns(app, threads)
    connections: dict[int, Any] = {}
    server: Any = create_server(
        runs,
        connections,
        sockets=[listener],
        threads=WORKING + SPARE,
        connection_limit=connection_limit(),
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=5,
        max_request_body_size=MAX_UPLOAD_BYTES,
        ident="Kreide",
        **settings,
    )
    server.channel_class = Connection
    server.task_dispatcher.queue = FairQueue()
    threads.resize = server.task_dispatcher.set_thread_count
    try:
        # select() stops at descriptor 1024.
        yield partial(wasyncore.loop, timeout=1, use_poll=True, map=connections)
    finally:
        runs.stopping = True
        threads.freeze()
        server.task_dispatcher.shutdown()


def connection_limit() -> int:
    """Raise the open-file limit (macOS: 256, Linux: 1024), and return how many connections fit."""
    if sys.platform != "win32":
        from resource import RLIM_INFINITY, RLIMIT_NOFILE, getrlimit, setrlimit

        most = getrlimit(RLIMIT_NOFILE)[1]
        wanted = 2 * CONNECTIONS + OTHER_FILES  # a large body is kept in a file
        files = wanted if most == RLIM_INFINITY else min(wanted, most)
        setrlimit(RLIMIT_NOFILE, (files, most))
        return min(CONNECTIONS, max(files - OTHER_FILES, files // 2))
    return 500  # Windows can wait on 512 sockets at most


class LongRuns:
    """WSGI middleware: while a request's code runs long, an extra thread serves other requests."""

    def __init__(self, app: Flask, threads: WebThreads) -> None:
        self.app, self.threads = app, threads
        self.slots = threading.Semaphore(LONG_RUNS)
        self.stopping = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        has_slot = False

        def start_waiting(_seconds: float) -> None:
            nonlocal has_slot
            if self.stopping:
                raise SandboxError("the server is stopping")
            if not has_slot:
                if not self.slots.acquire(blocking=False):
                    raise SandboxError("too many programs are running")
                has_slot = True
                request.callback(self.slots.release)
                request.enter_context(self.threads.waiting())

        with ExitStack() as request:
            on_long_run.set(start_waiting)
            on_long_wait.set(self.threads.waiting)
            return self.app(environ, start_response)


class JsonError(ErrorTask):
    """Waitress's reply to an oversized or malformed request, as JSON."""

    def execute(self) -> None:
        error = cast(Any, self.request).error
        body = json.dumps({"error": f"{error.reason}: {error.body}"}).encode()
        # Waitress answers an unknown transfer coding with 501, but it is the client's error.
        self.status = "400 Bad Request" if error.code == 501 else f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class Connection(HTTPChannel):
    error_task_class = JsonError
