"""Further calls or inputs, from a task's inputs.py."""

from dataclasses import replace

from graders.messages import say
from graders.programs.checks import Check, last_with
from graders.question import BrokenTaskError
from graders.runtimes.python.session import Session, Surroundings
from graders.sandbox.backend import Sandbox
from graders.sandbox.values import plain

HIDDEN = 12  # tried on every attempt, and never shown
DRAWN = 300  # others, of which some are searched for one to show

DRAW = """
import random
[[make(random.Random(seed)) for seed in range({start}, {stop})] if make else []
 for make in (globals().get("call"), globals().get("stdin"))]
"""


def draw(
    sandbox: Sandbox, inputs: str, surroundings: Surroundings, start: int, stop: int
) -> tuple[list[str], list[str]]:
    """The calls and the standard inputs for a range of seeds."""
    with Session(sandbox, Surroundings(packages=surroundings.packages, time_limit=10)) as session:
        outcome = session.run(inputs)
        if not outcome.error:
            outcome = session.call(DRAW.format(start=start, stop=stop))
    if outcome.error:
        raise BrokenTaskError(f"inputs.py fails: {outcome.error.traceback or outcome.error.type}")
    calls, stdin = plain(outcome.value)
    if {type(text) for text in calls + stdin} != {str}:
        raise BrokenTaskError("inputs.py must define call(rng) or stdin(rng), returning text")
    return list(dict.fromkeys(calls)), list(dict.fromkeys(stdin))


def like(
    checks: tuple[Check, ...], calls: list[str], stdin: list[str], hidden: bool
) -> list[Check]:
    """Checks of these, compared in the manner of the task's last check of the same sort."""
    made = [
        last_with(checks, as_calls).on(texts, as_calls)
        for as_calls, texts in [(True, calls), (False, stdin)]
        if texts
    ]
    return [replace(check, points=1, hidden=hidden, title=say("generated")) for check in made]


def hidden_checks(
    sandbox: Sandbox, inputs: str, surroundings: Surroundings, checks: tuple[Check, ...]
) -> list[Check]:
    return like(checks, *draw(sandbox, inputs, surroundings, 0, HIDDEN), hidden=True)


def small_checks(
    sandbox: Sandbox, inputs: str, surroundings: Surroundings, checks: tuple[Check, ...]
) -> list[Check]:
    """Inputs that are in none of the hidden checks, shortest first."""
    secret = {text for check in checks if check.hidden for text in (*check.calls, *check.stdin)}
    calls, stdin = (
        sorted((text for text in texts if text not in secret), key=len)
        for texts in draw(sandbox, inputs, surroundings, HIDDEN, HIDDEN + DRAWN)
    )
    # A program takes a process for each input, so the search should be able to stop at any one.
    batches = [(sample(calls, 30), []), *(([], [text]) for text in sample(stdin, 10))]
    return [check for batch in batches for check in like(checks, *batch, hidden=False)]


def sample(texts: list[str], count: int) -> list[str]:
    """That many of the shortest, and about as many from all the rest."""
    return texts[:count] + texts[count :: max(1, len(texts) // count)]
