"""Keeps hosts for each set of packages, each with a guest started in advance."""

import subprocess
import threading
from contextlib import suppress
from queue import Empty, Queue

from graders.sandbox.backend import SandboxError
from graders.sandbox.channel import on_long_run
from graders.sandbox.wasm import cache
from graders.sandbox.wasm.child import Host, WasmChild, command

FEWEST, MOST_IDLE = 2, 8  # hosts
WAIT_SECONDS = 0.1  # seconds to wait for a host to come free, which is cheaper than a new one


def run_cancellable(builder: list[str]) -> bytes:
    """Run the builder and return its output. A cancelled build starts over at the next start."""
    with subprocess.Popen(builder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    return process.communicate(timeout=WAIT_SECONDS)[0]
                on_long_run.get()(0)  # may cancel; 0, as this time is not a learner's
        finally:
            process.kill()


class Pool:
    def __init__(self, packages: tuple[str, ...]) -> None:
        self.packages, self.image = packages, cache.locate(packages)
        self.hosts: set[Host] = set()
        self.idle: Queue[Host] = Queue()
        self.turn = threading.Lock()
        self.closed = False
        cache.clear_other_versions(self.image)

    def take(self) -> WasmChild:
        cache.note_use(self.image)
        with self.turn:
            try:
                return WasmChild(self.idle_host() or self.new_host() or self.build(), self.release)
            except OSError as error:
                raise SandboxError(str(error)) from error

    def idle_host(self) -> Host | None:
        with suppress(Empty):
            while self.hosts:
                host = self.idle.get(timeout=WAIT_SECONDS)
                if host.process.poll() is None and self.image.library.exists():
                    return host
                self.retire(host)
        return None

    def new_host(self) -> Host | None:
        self.hosts.add(host := Host(self.image))
        if not self.closed and host.is_ready() and self.image.library.exists():
            return host
        self.retire(host)
        return None

    def build(self) -> Host:
        """Build the image, which is missing or damaged since no host starts. Return a new host."""
        if self.closed:
            raise SandboxError("the sandbox has been shut down")
        output = run_cancellable(command("build", self.image, *self.packages))
        if host := self.new_host():
            return host
        why = f"WebAssembly did not start; try deleting {self.image.code.parent}"
        raise SandboxError(output.decode(errors="replace") or why)

    def release(self, host: Host, reusable: bool) -> None:
        threading.Thread(target=self.renew, args=(host, reusable), daemon=True).start()

    def renew(self, host: Host, reusable: bool) -> None:
        if reusable and self.idle.qsize() < MOST_IDLE and host.renew():
            self.idle.put(host)
        else:
            self.retire(host)
        with suppress(OSError):
            if not self.closed and len(self.hosts) < FEWEST and (spare := self.new_host()):
                self.idle.put(spare)

    def retire(self, host: Host) -> None:
        host.stop()
        self.hosts.discard(host)

    def close(self) -> None:
        self.closed = True
        for host in list(self.hosts):
            self.retire(host)


class WasmSandbox:
    def __init__(self) -> None:
        self.pools: dict[tuple[str, ...], Pool] = {}
        self.closed = False

    def child(self, packages: tuple[str, ...] = ()) -> WasmChild:
        if self.closed:
            raise SandboxError("the sandbox has been shut down")
        packages = tuple(sorted(set(packages) - {"numpy"}))
        return (self.pools.get(packages) or self.pools.setdefault(packages, Pool(packages))).take()

    def close(self) -> None:
        self.closed = True
        for pool in list(self.pools.values()):
            pool.close()
