"""Runs a task's solution, to learn what its checks expect."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from graders.calls import Names
from graders.explain import explain
from graders.programs.checks import Check, speaks_by_printing
from graders.programs.trial import Round, Trial
from graders.question import BrokenTaskError
from graders.sandbox import wire
from graders.sandbox.backend import Sandbox
from graders.sandbox.steps import Step
from graders.session import Error, Outcome, Session, Surroundings
from graders.syntax import parse
from graders.values import leaves

# Any other exception from a call is a result like any value.
NO_RESULT = {"NameError", "UnboundLocalError", "SyntaxError", "ImportError", "ModuleNotFoundError"}
NO_RESULT |= {"MemoryError", "RecursionError", wire.TIME_OUT, wire.CRASH, wire.TOO_LARGE}

GLIMPSE = 200  # bytes of output that no check compares; enough to notice print for return
SPARE_ROOM = 100_000  # bytes by which a value may outgrow four times the expected one


class Reference:
    def __init__(
        self, sandbox: Sandbox, solution: str, surroundings: Surroundings, checks: Sequence[Check]
    ) -> None:
        self.sandbox = sandbox
        self.solution = solution
        self.surroundings = surroundings
        self.checks = checks
        self.names = Names.of(solution, surroundings.setup)
        # The first run also serves for the first input that may be shown.
        inputs = [stdin for check in checks if not check.hidden for stdin in check.stdin]
        self.opening = Step(
            "run",
            stdin=inputs[0] if inputs else "",
            value_room=SPARE_ROOM,
            output_room=wire.MAX_OUTPUT if any(check.stdin for check in checks) else GLIMPSE,
        )

    @contextmanager
    def trial(self, source: str, forbid: tuple[str, ...] = ()) -> Iterator[Trial]:
        """A program under the same conditions as the solution."""
        with Session(self.sandbox, self.surroundings, forbid) as session:
            yield Trial(session, source, self.opening)

    def rounds(self, checks: Iterable[Check], strict: bool = True) -> list[Round]:
        """Unless strict, checks that the solution cannot answer are left out."""
        rounds = []
        with self.trial(self.solution) as trial:
            if (error := trial.start.error) and not trial.ended_in_order:
                raise self.broken("when run", error)
            for check in checks:
                steps = [self.names.step(call) for call in check.calls]
                steps += [Step("run", stdin=stdin) for stdin in check.stdin]
                outcomes = trial.play(Round(check, tuple(steps)))
                labels = [*check.calls, *(f"the input {stdin!r}" for stdin in check.stdin)]
                faults = [
                    self.broken(f"on {label}", outcome.error)
                    for label, step, outcome in zip(labels, steps, outcomes, strict=False)
                    if outcome.error and not is_result(step, outcome.error)
                ]
                if faults and strict:
                    raise faults[0]
                if not faults:
                    rounds.append(Round(check, tuple(steps), tuple(outcomes)))
        return [
            replace(round_, steps=tuple(map(fit, round_.steps, round_.expected)))
            for round_ in scaled(with_silences(rounds))
        ]

    def broken(self, when: str, error: Error) -> BrokenTaskError:
        cause = (
            error.traceback if error.type.isidentifier() else explain(error, self.solution)["en"]
        )
        return BrokenTaskError(f"The solution fails {when}: {cause}")


def is_result(step: Step, error: Error) -> bool:
    return error.type not in NO_RESULT if step.action == "call" else error.type == "SystemExit"


def with_silences(rounds: list[Round]) -> list[Round]:
    """For a program, or a function that prints elsewhere, to print nothing is an answer too."""
    printers = {
        callee(step)
        for round_ in rounds
        for step, expected in zip(round_.steps, round_.expected, strict=True)
        if speaks_by_printing(expected)
    }

    def heard(step: Step, expected: Outcome) -> Outcome:
        is_silent = expected.value is None and not (expected.output or expected.error)
        if is_silent and (step.action == "run" or callee(step) in printers):
            return replace(expected, output="\n")  # which compares as no line at all
        return expected

    return [replace(r, expected=tuple(map(heard, r.steps, r.expected))) for r in rounds]


def callee(step: Step) -> tuple[str, ...]:
    """The first function that gives a call its value, and the methods that follow."""
    return tuple(re.findall(r"(?:^\(?|\.)(\w+)\(", step.expression))


def fit(step: Step, expected: Outcome) -> Step:
    """Leave no more room than a right answer could need: each reply takes up our memory.

    The room is rounded, so that it says next to nothing of the expected value.
    """
    room = min(wire.MAX_VALUE, SPARE_ROOM * (2 + 4 * expected.size // SPARE_ROOM))
    prints = step.action == "run" or speaks_by_printing(expected)
    return replace(step, value_room=room, output_room=wire.MAX_OUTPUT if prints else GLIMPSE)


def scaled(rounds: list[Round]) -> list[Round]:
    """1e-19 is noise for zero, unless a check's inputs or all the task's results are that small."""
    outcomes = [outcome for round_ in rounds for outcome in round_.expected]
    results = {
        abs(v) for outcome in outcomes for v in leaves(outcome.value) if isinstance(v, float)
    }
    of_results = max(results) if len(results) > 1 and 0 not in results else 1
    return [
        replace(r, check=replace(r.check, scale=min(1, of_results, largest_literal(r.check) or 1)))
        for r in rounds
    ]


def largest_literal(check: Check) -> float:
    nodes = (node for call in check.calls for node in ast.walk(parse(call)))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return max((value for value in values if isinstance(value, (int, float))), default=0)
