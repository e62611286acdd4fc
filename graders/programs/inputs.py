"""Further calls or inputs, from a task's inputs.py."""

from dataclasses import replace
from typing import Any

from graders.messages import say
from graders.programs.checks import Check, last_with
from graders.programs.reference import Reference
from graders.programs.trial import Round
from graders.question import BrokenTaskError
from graders.runtimes.python.session import Session
from graders.sandbox.backend import Sandbox
from graders.sandbox.steps import Surroundings
from graders.sandbox.values import plain

HIDDEN = 12  # tried on every attempt, and never shown
DRAWN = 300  # others, of which some are searched for one to show

DRAW = """
import random
[[make(random.Random(seed)) for seed in range({start}, {stop})] if make else []
 for make in (globals().get("call"), globals().get("stdin"))]
"""


def draw(reference: Reference, inputs: str, start: int, stop: int) -> tuple[list[str], list[str]]:
    """The calls and the standard inputs for a range of seeds."""
    surroundings = Surroundings(packages=reference.surroundings.packages, time_limit=10)
    call = DRAW.format(start=start, stop=stop)
    calls, stdin = run_script("inputs.py", inputs, call, reference.sandbox, surroundings)
    if {type(text) for text in calls + stdin} != {str}:
        raise BrokenTaskError("inputs.py must define call(rng) or stdin(rng), returning text")
    return list(dict.fromkeys(calls)), list(dict.fromkeys(stdin))


def like(reference: Reference, texts: list[str], as_calls: bool, hidden: bool) -> Check:
    """A check of these, compared in the manner of the task's last check of the same sort."""
    check = last_with(reference.checks, as_calls).on(texts, as_calls)
    return replace(check, points=1, hidden=hidden, title=say("generated"))


def hidden_checks(reference: Reference, inputs: str) -> list[Check]:
    drawn = zip(draw(reference, inputs, 0, HIDDEN), (True, False), strict=True)
    return [like(reference, texts, as_calls, hidden=True) for texts, as_calls in drawn if texts]


def small_checks(reference: Reference, inputs: str, rounds: list[Round]) -> list[Check]:
    """Inputs that are in none of the hidden checks, shortest first."""
    secret = {text for round_ in rounds if round_.check.hidden for text in round_.check.inputs}
    calls, stdin = (
        sorted((text for text in texts if text not in secret), key=len)
        for texts in draw(reference, inputs, HIDDEN, HIDDEN + DRAWN)
    )
    # A program takes a process for each input, so the search should be able to stop at any one.
    batches = [(sample(calls, 30), True), *(([text], False) for text in sample(stdin, 10))]
    return [like(reference, *batch, hidden=False) for batch in batches if batch[0]]


def run_script(name: str, source: str, call: str, sandbox: Sandbox, given: Surroundings) -> Any:
    """The value of a call to one of the author's own scripts, as plain data."""
    with Session(sandbox, given) as session:
        outcome = session.run(source)
        outcome = outcome if outcome.error else session.call(call)
    if outcome.error:
        raise BrokenTaskError(f"{name} fails: {outcome.error.traceback or outcome.error.type}")
    return plain(outcome.value)


def sample(texts: list[str], count: int) -> list[str]:
    """That many of the shortest, and about as many from all the rest."""
    return texts[:count] + texts[count :: max(1, len(texts) // count)]
