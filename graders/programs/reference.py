"""Runs a task's solution, to learn what its checks expect."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from graders.calls import Names
from graders.explain import explain
from graders.programs.checks import Check
from graders.programs.expectations import GLIMPSE, SPARE_ROOM, settled
from graders.programs.trial import Round, Trial
from graders.question import BrokenTaskError
from graders.sandbox import wire
from graders.sandbox.backend import Sandbox
from graders.sandbox.steps import Step
from graders.session import Error, Session, Surroundings

# Any other exception from a call is a result like any value.
NO_RESULT = {"NameError", "UnboundLocalError", "SyntaxError", "ImportError", "ModuleNotFoundError"}
NO_RESULT |= {"MemoryError", "RecursionError", wire.TIME_OUT, wire.CRASH, wire.TOO_LARGE}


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
    def trial(
        self, source: str, forbid: tuple[str, ...] = (), first: Round | None = None
    ) -> Iterator[Trial]:
        """A program under the same conditions as the solution."""
        with Session(self.sandbox, self.surroundings, forbid) as session:
            yield Trial(session, source, self.opening, first)

    def rounds(self, checks: Iterable[Check], strict: bool = True) -> list[Round]:
        """Unless strict, checks that the solution cannot answer are left out."""
        rounds = []
        with self.trial(self.solution) as trial:
            if (error := trial.start.error) and not trial.ended_in_order:
                raise self.broken("when run", error)
            for check in checks:
                steps = [self.names.step(call) for call in check.calls]
                steps += [Step("run", stdin=stdin) for stdin in check.stdin]
                outcomes = trial.play(Round(check, tuple(steps))).outcomes
                labels = [*check.calls, *(f"the input {stdin!r}" for stdin in check.stdin)]
                faults = [
                    self.broken(f"on {label}", outcome.error)
                    for label, step, outcome in zip(labels, steps, outcomes, strict=False)
                    if outcome.error and (step.action == "run" or outcome.error.type in NO_RESULT)
                ]
                if faults and strict:
                    raise faults[0]
                if not faults:
                    rounds.append(Round(check, tuple(steps), tuple(outcomes)))
        return settled(rounds)

    def broken(self, when: str, error: Error) -> BrokenTaskError:
        cause = (
            error.traceback if error.type.isidentifier() else explain(error, self.solution)["en"]
        )
        return BrokenTaskError(f"The solution fails {when}: {cause}")
