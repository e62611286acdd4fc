"""What a back end provides: fresh, confined processes that run `guest.runner`."""

from typing import Protocol


class SandboxError(Exception):
    """A fault of the grader and not of the code that it was given. Never a score."""


class KilledError(SandboxError):
    """Confined code can kill no process, so somebody else has: a person, or the system."""


class Child(Protocol):
    def send(self, data: bytes) -> None:
        """Write to the child. If it has gone, `receive` says so."""

    def receive(self, seconds: float) -> bytes | None:
        """Some bytes from the child: none if it has gone, and None if it stays silent."""

    def cpu_time(self) -> float:
        """Seconds of work so far, as measured from outside."""

    def is_asleep(self) -> bool:
        """Whether it waits of its own accord, as opposed to waiting for a free core."""

    def give_way(self) -> None:
        """Let fresh attempts go first from now on."""

    def interrupt(self) -> None:
        """Ask it to report the line that it is on."""

    def close(self) -> None:
        """End it, without waiting."""


class Sandbox(Protocol):
    """May be shared between threads."""

    def child(self, packages: tuple[str, ...] = ()) -> Child:
        """A process that can import the standard library, numpy and these packages."""

    def close(self) -> None: ...


class NoSandbox:
    """Stands in where nothing confines: tasks that run no code can still be graded."""

    def __init__(self, why: str) -> None:
        self.why = why

    def child(self, packages: tuple[str, ...] = ()) -> Child:
        raise SandboxError(self.why)

    def close(self) -> None:
        pass
