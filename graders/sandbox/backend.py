"""What a back end provides: fresh, confined processes that run `guest.runner`."""

from typing import Protocol


class SandboxError(Exception):
    """A fault of the grader and not of the code that it was given. Never a score."""


class KilledError(SandboxError):
    """A person or the system killed the sandbox process. Confined code cannot kill a process."""


class Child(Protocol):
    def send(self, data: bytes) -> None:
        """Write to the child. If it has exited, the next `receive` reports that."""

    def receive(self, seconds: float) -> bytes | None:
        """Read from the child. Returns empty bytes if it has exited, and None on a timeout."""

    def cpu_time(self) -> float:
        """The child's CPU seconds so far, as measured from outside."""

    def is_asleep(self) -> bool:
        """Whether the child is sleeping or blocked, as opposed to waiting for a free core."""

    def give_way(self) -> None:
        """Lower the child's priority, so that new attempts run first."""

    def interrupt(self) -> None:
        """Ask the child to report the line that it is on."""

    def close(self) -> None:
        """End the child, without waiting for it."""


class Sandbox(Protocol):
    """May be shared between threads."""

    def child(self, packages: tuple[str, ...] = ()) -> Child:
        """A process that can import the standard library, numpy and these packages."""

    def close(self) -> None: ...


class NoSandbox:
    """Used where no sandbox is available, so that tasks that run no code can still be graded."""

    def __init__(self, why: str) -> None:
        self.why = why

    def child(self, packages: tuple[str, ...] = ()) -> Child:
        raise SandboxError(self.why)

    def close(self) -> None:
        pass
