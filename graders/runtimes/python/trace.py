"""Steps through a program, or through one call to it."""

from dataclasses import dataclass, replace

from graders.runtimes.python.calls import Names, split_call
from graders.runtimes.python.guest.tracer import MAX_STEPS
from graders.runtimes.python.session import PLAIN, Session
from graders.sandbox.backend import Sandbox
from graders.sandbox.replies import Error
from graders.sandbox.steps import Step, Surroundings
from graders.sandbox.values import plain, shorten

MAX_OUTPUT = 20_000


@dataclass(frozen=True)
class TraceLine:
    line: int  # about to run; or the last of its function, if a variable is named "return"
    function: str
    variables: dict[str, str]
    printed: int  # how much of the output there is so far


@dataclass(frozen=True)
class Trace:
    steps: tuple[TraceLine, ...]
    output: str
    error: Error | None

    @property
    def cut_short(self) -> bool:
        return len(self.steps) >= MAX_STEPS


def trace(
    sandbox: Sandbox,
    source: str,
    call: str = "",
    stdin: str = "",
    surroundings: Surroundings = PLAIN,
    names: Names | None = None,
) -> Trace:
    """The process is given this code and this call alone, so it has nothing else to reveal."""
    with Session(sandbox, surroundings) as session:
        if call:
            loaded = session.load(source, stdin)
            if loaded.fatal:  # the loop that never ends is worth a look
                return trace(sandbox, source, "", stdin, surroundings)
            step = names.step(call) if names else Step("call", *split_call(call))
        else:
            step = Step("run", source, stdin=stdin)
        outcome = session.show(replace(step, traced=True, output_room=MAX_OUTPUT))
    recorded = plain(outcome.value)
    read = map(read_line, recorded[:MAX_STEPS] if isinstance(recorded, list) else [])
    return Trace(tuple(filter(None, read)), outcome.output, outcome.error)


def read_line(data: object) -> TraceLine | None:
    match data:
        case [int(line), str(function), list(pairs), int(printed)]:
            variables = {
                shorten(str(pair[0]), 80): shorten(str(pair[1]), 200)
                for pair in pairs[:50]
                if isinstance(pair, list) and len(pair) == 2
            }
            return TraceLine(line, shorten(function, 80), variables, printed)
    return None
