"""One confined process to run code in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from graders.runtimes.python.calls import split_call
from graders.sandbox.backend import KilledError, Sandbox
from graders.sandbox.channel import Channel
from graders.sandbox.replies import Outcome, printable
from graders.sandbox.steps import Step, Surroundings

PLAIN = Surroundings()
IMPORT_TIME = 3.0  # further CPU seconds for a program that may import large packages


class Session:
    """After a time-out or a crash it goes on in a new process, which knows nothing of the last."""

    def __init__(
        self, sandbox: Sandbox, surroundings: Surroundings = PLAIN, forbid: tuple[str, ...] = ()
    ) -> None:
        self.sandbox = sandbox
        self.surroundings = surroundings
        self.forbid = forbid
        self.channel: Channel | None = None
        self.source = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self.channel:
            self.channel.child.close()
            self.channel = None

    def another(self) -> "Session":
        return Session(self.sandbox, self.surroundings, self.forbid)

    def run(self, source: str, stdin: str = "") -> Outcome:
        """Run a program in a fresh namespace."""
        return self.show(Step("run", source, stdin=stdin))

    def load(self, source: str, stdin: str = "") -> Outcome:
        """Run a program in order to call it, even if it asks for input that there is not."""
        return self.show(Step("run", source, stdin=stdin, for_calls=True))

    def extend(self, source: str) -> Outcome:
        """Run more code in the same namespace."""
        return self.show(Step("extend" if self.channel else "run", source))

    def call(self, source: str) -> Outcome:
        """The value of the last expression. Names that the call binds are not kept."""
        return self.show(Step("call", *split_call(source)))

    def show(self, step: Step) -> Outcome:
        """Do one step, with its output as a terminal would show it."""
        [outcome] = self.perform([replace(step, terminal=True)])
        return replace(outcome, output=printable(outcome.output.replace("\r\n", "\n")))

    def perform(self, steps: Sequence[Step]) -> list[Outcome]:
        """Run a program, or make calls, or both. Steps after a time-out or crash are left out."""
        seconds = self.surroundings.time_limit
        with_imports = seconds + (IMPORT_TIME if self.surroundings.packages else 0)
        if steps[0].action != "call":
            self.source = steps[0].source
        if not self.channel:
            child = self.sandbox.child(self.surroundings.packages)
            self.channel = Channel(child, self.surroundings.describe(self.forbid))
        try:
            outcomes = self.channel.perform(steps, with_imports, seconds, self.source)
        except KilledError:
            self.close()
            raise
        if outcomes[-1].fatal:
            self.close()
        return outcomes
