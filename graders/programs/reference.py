"""Runs a task's solution, to learn what its checks expect."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from graders.programs.checks import Check
from graders.programs.expectations import GLIMPSE, SPARE_ROOM, settled
from graders.programs.trial import Round, Trial
from graders.question import BrokenTaskError
from graders.runtimes.python.calls import Names
from graders.runtimes.python.errors import explain
from graders.runtimes.python.session import Error, Session, Surroundings
from graders.runtimes.python.ties import nudged_both_ways
from graders.sandbox import wire
from graders.sandbox.backend import Sandbox
from graders.sandbox.steps import Step

# Any other exception from a call is a result like any value.
NO_RESULT = {"NameError", "UnboundLocalError", "SyntaxError", "ImportError", "ModuleNotFoundError"}
NO_RESULT |= {"MemoryError", "RecursionError", wire.TIME_OUT, wire.CRASH}
NO_RESULT |= {wire.TOO_LARGE, wire.OVER_BUDGET}


class Reference:
    def __init__(
        self, sandbox: Sandbox, solution: str, surroundings: Surroundings, checks: Sequence[Check]
    ) -> None:
        self.sandbox = sandbox
        self.solution = solution
        self.surroundings = surroundings
        self.checks = checks
        self.rounding_otherwise = nudged_both_ways(solution)
        self.names = Names.of(solution, surroundings.setup)
        # The run that loads a program also serves for the first input that may be shown.
        inputs = [stdin for check in checks if not check.hidden for stdin in check.stdin]
        self.opening = Step(
            "run",
            stdin=inputs[0] if inputs else "",
            value_room=SPARE_ROOM,
            output_room=wire.MAX_OUTPUT if any(check.stdin for check in checks) else GLIMPSE,
        )

    @contextmanager
    def trial(
        self, source: str, forbid: tuple[str, ...] = (), first: Round | None = None, budget: int = 0
    ) -> Iterator[Trial]:
        """A program under the same conditions as the solution."""
        opening = replace(self.opening, source=source, budget=budget)
        with Session(self.sandbox, self.surroundings, forbid) as session:
            yield Trial(session, opening, first)

    def rounds(self, checks: Sequence[Check], strict: bool = True, budget: int = 0) -> list[Round]:
        """Unless strict, checks that the solution cannot answer within the budget are left out."""
        if not (checks or strict):
            return []
        rounds = []
        with self.trial(self.solution) as trial:
            if (error := trial.start.error) and not trial.ended_in_order:
                raise self.broken("when run", error)
            for check in checks:
                steps = [self.names.step(call) for call in check.calls]
                steps += [Step("run", stdin=stdin) for stdin in check.stdin]
                outcomes = trial.play(Round(check, tuple(steps)).within(budget)).outcomes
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
                elif outcomes[-1].fatal:
                    break  # the next may take as long
        return self.with_ties(settled(rounds))

    def with_ties(self, rounds: list[Round]) -> list[Round]:
        """Also accept what the solution gives if it rounds a tie the other way."""
        for source in self.rounding_otherwise if rounds else ():
            with self.trial(source) as trial:
                rounds = [
                    replace(p.round, also=(*p.round.also, p.outcomes))
                    if p.failures and not any(p.outcomes[index].error for index in p.failures)
                    else p.round
                    for p in trial.play_all(rounds)
                ]
        return rounds

    def broken(self, when: str, error: Error) -> BrokenTaskError:
        cause = (
            error.traceback if error.type.isidentifier() else explain(error, self.solution)["en"]
        )
        return BrokenTaskError(f"The solution fails {when}: {cause}")
