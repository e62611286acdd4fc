"""Derives settings for comparison from all of the solution's results together."""

import re
from dataclasses import replace

from graders.programs.checks import Check, is_judged_by_output
from graders.programs.prompts import words
from graders.programs.trial import Round
from graders.runtimes.python.calls import callee
from graders.sandbox import wire
from graders.sandbox.replies import Outcome
from graders.sandbox.steps import Step
from graders.sandbox.values import leaves

OUTPUT_SAMPLE = 200  # bytes of output that no check compares; enough to notice print for return
SPARE_ROOM = 100_000  # bytes by which a value may outgrow four times the expected one
ZERO = re.compile(r"(?<![\w.])0(?:\.0)?(?![\w.])|\[\]")


def calibrated(rounds: list[Round]) -> list[Round]:
    rounds = with_empty_output(rounds)
    raised = frozenset(o.error.type for round_ in rounds for o in round_.expected if o.error)
    scale = scale_of(rounds)

    def calibrate(round_: Round) -> Round:
        printed = printed_words(round_.check, rounds) if round_.check.stdin else frozenset()
        own_scale = min(1, scale, round_.check.largest_number or 1)
        check = replace(round_.check, raised=raised, printed=printed, scale=own_scale)
        return replace(round_, check=check, steps=tuple(map(fit, round_.steps, round_.expected)))

    return [*map(calibrate, rounds)]


def printed_words(check: Check, rounds: list[Round]) -> frozenset[str]:
    """The words that the solution prints. A shown check gets none from hidden output."""
    known = [r for r in rounds if check.hidden or not r.check.hidden]
    synonyms = [form for forms in check.leeway.synonyms for form in forms]
    return words("\n".join([*(o.output for r in known for o in r.expected), *synonyms]))


def with_empty_output(rounds: list[Round]) -> list[Round]:
    """Demand no output where a program, or a function that prints elsewhere, prints none."""
    printers = {
        callee(step)
        for round_ in rounds
        for step, expected in zip(round_.steps, round_.expected, strict=True)
        if is_judged_by_output(expected)
    }

    def with_output(step: Step, expected: Outcome) -> Outcome:
        is_silent = expected.value is None and not (expected.output or expected.error)
        # A program that never prints, and whose job is a file, may say that it is done.
        is_program = step.action == "run" and not expected.written
        if is_silent and (is_program or callee(step) in printers):
            return replace(expected, output="\n")  # which compares as no line at all
        return expected

    return [replace(r, expected=tuple(map(with_output, r.steps, r.expected))) for r in rounds]


def fit(step: Step, expected: Outcome) -> Step:
    """Limit the reply to the size that a right answer could need, to spare the server's memory.

    The room is rounded, so that it says next to nothing of the expected value.
    """
    room = min(wire.MAX_VALUE, SPARE_ROOM * (2 + 4 * expected.size // SPARE_ROOM))
    prints = step.action == "run" or is_judged_by_output(expected)
    return replace(step, value_room=room, output_room=wire.MAX_OUTPUT if prints else OUTPUT_SAMPLE)


def scale_of(rounds: list[Round]) -> float:
    """1e-19 is noise for zero, unless a check's inputs or all the task's results are that small."""
    results = {
        abs(value)
        for round_ in rounds
        for given, outcome in zip(round_.check.inputs, round_.expected, strict=True)
        for value in leaves(outcome.value)
        if isinstance(value, float) and (value or not ZERO.search(given))  # 0 for 0 says nothing
    }
    return max(results) if len(results) > 1 and 0 not in results else 1
