"""Sends steps to a confined process, and holds it to its limits while it works on them."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar

from graders.sandbox import wire
from graders.sandbox.backend import Child, SandboxError
from graders.sandbox.replies import BadReplyError, Error, Outcome, read_outcome
from graders.sandbox.steps import Step

TICK = 0.02  # seconds between looks at a silent child
LONG_RUN = 0.06  # seconds of work or sleep after which a child gives way to others
INTERRUPT_SECONDS = 0.1  # seconds for saying which line it is on
MIN_SLEEP = 3.0  # seconds that any step may sleep
STALLED = 300.0  # seconds without an end, which only an overloaded machine explains

# Told again and again how many seconds a child has taken, once that is long. It may raise.
on_long_run = ContextVar[Callable[[float], None]]("on_long_run", default=lambda _seconds: None)


class Cancelled(BaseException):
    """Ends a long run with no result. Neither the code nor the grader is at fault."""


class OutOfTimeError(Exception):
    pass


class TimeLimit:
    """Counts ticks and not the time of day, so a suspended laptop causes no time-out."""

    def __init__(self, child: Child, cpu: float, min_sleep: float = MIN_SLEEP) -> None:
        self.child = child
        self.deadline = child.cpu_time() + cpu
        self.sleep = max(min_sleep, 2 * cpu)
        self.slept = self.waited = 0.0
        self.ticked = time.monotonic()

    def check(self) -> None:
        used = self.child.cpu_time()
        if (now := time.monotonic()) - self.ticked >= TICK:
            self.ticked = now
            self.waited += TICK
            self.slept += TICK * self.child.is_asleep()
        if used + self.slept > LONG_RUN:
            self.child.give_way()
            on_long_run.get()(used + self.slept)
        if used > self.deadline or self.slept > self.sleep:
            raise OutOfTimeError
        if self.waited > STALLED:
            raise SandboxError("the machine is too busy to run code")


class Channel:
    def __init__(self, child: Child, task: dict[str, object]) -> None:
        self.child = child
        self.greeting = wire.request(task)
        self.received = bytearray()

    def perform(
        self, steps: Sequence[Step], for_program: float, for_calls: float, source: str
    ) -> list[Outcome]:
        """The calls share their time. The outcomes end early at a fatal one, as does the child."""
        time_limit = TimeLimit(self.child, for_calls if steps[0].action == "call" else for_program)
        self.child.send(self.greeting + wire.request([vars(step) for step in steps]))
        self.greeting = b""
        outcomes = []
        for step in steps:
            try:
                outcome = self.read(step, time_limit, source)
                if step is steps[-1]:  # before that, the clock already runs for the next step
                    time_limit.check()
                elif step.action != "call":
                    time_limit = TimeLimit(self.child, for_calls)
            except OutOfTimeError:
                outcome = self.interrupt(step, source)
            except BadReplyError:
                outcome = Outcome(error=Error(wire.CRASH))
            outcomes.append(outcome)
            if outcome.error and outcome.error.fatal:
                break
        return outcomes

    def read(self, step: Step, time_limit: TimeLimit, source: str) -> Outcome:
        body, output = wire.HEADER.unpack(self.take(wire.HEADER.size, time_limit))
        if body > step.value_room or output > step.output_room:
            raise BadReplyError
        data = self.take(body + output, time_limit)
        return read_outcome(data[:body], data[body:], source)

    def take(self, size: int, time_limit: TimeLimit) -> bytes:
        while len(self.received) < size:
            data = self.child.receive(TICK)
            if data == b"":
                raise BadReplyError
            self.received += data or b""
            if len(self.received) < size:
                time_limit.check()
        taken = bytes(self.received[:size])
        del self.received[:size]
        return taken

    def interrupt(self, step: Step, source: str) -> Outcome:
        self.child.interrupt()
        with suppress(OutOfTimeError, BadReplyError):
            outcome = self.read(step, TimeLimit(self.child, INTERRUPT_SECONDS, min_sleep=0), source)
            if outcome.error and outcome.error.type == wire.TIME_OUT:
                return outcome
        return Outcome(error=Error(wire.TIME_OUT))
