"""Runs a task's solution, to learn what its checks expect."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from posixpath import normpath

from graders.programs.checks import Check
from graders.programs.expectations import OUTPUT_SAMPLE, SPARE_ROOM, calibrated
from graders.programs.trial import Round, RoundResult, Trial
from graders.question import BrokenTaskError
from graders.runtimes.python.braces import writes_braces
from graders.runtimes.python.calls import Names
from graders.runtimes.python.errors import explain, means_broken_task
from graders.runtimes.python.session import Session
from graders.runtimes.python.ties import nudged_both_ways
from graders.sandbox import wire
from graders.sandbox.backend import Sandbox
from graders.sandbox.replies import Error
from graders.sandbox.steps import Step, Surroundings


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
        self.writes_braces = any(map(writes_braces, (solution, surroundings.setup)))

    @cached_property
    def opening(self) -> Step:
        """The run that loads a program. It also serves for the first input that may be shown."""
        inputs = [stdin for check in self.checks if not check.hidden for stdin in check.stdin]
        has_inputs, writes = any(check.stdin for check in self.checks), self.surroundings.writes
        step = Step(
            "run",
            stdin=inputs[0] if inputs else "",
            for_calls=any(check.calls for check in self.checks),
            value_room=wire.MAX_VALUE if writes else SPARE_ROOM,
            output_room=wire.MAX_OUTPUT if has_inputs else OUTPUT_SAMPLE,
        )
        if not writes:
            return step
        # What a learner's own test has written must not be there when the calls begin.
        with Session(self.sandbox, self.surroundings) as session:
            written = Trial(session, replace(step, source=self.solution), None).start.written
        return replace(step, files_to_restore=tuple(set(map(normpath, writes)) - written))

    @contextmanager
    def trial(
        self, source: str, forbid: tuple[str, ...] = (), first: Round | None = None
    ) -> Iterator[Trial]:
        """A program under the same conditions as the solution."""
        with Session(self.sandbox, self.surroundings, forbid) as session:
            yield Trial(session, replace(self.opening, source=source), first)

    def rounds(self, checks: Sequence[Check]) -> list[Round]:
        """Run in the order in which a learner's program is, since one call may affect the next."""
        with self.trial(self.solution) as trial:
            if trial.error:
                raise self.broken("when run", trial.error)
            results = trial.run_all([*map(self.unanswered, checks)])
        for fault in filter(None, map(self.fault_in, results)):
            raise fault
        return self.expecting(results)

    def answerable(self, checks: Sequence[Check]) -> list[Round]:
        """For inputs that no author has written: those on which the solution fails are left out."""
        results = []
        with self.trial(self.solution) as trial:
            for result in map(trial.run, map(self.unanswered, checks)):
                if result.fatal:
                    break  # the next may take as long
                if not self.fault_in(result):
                    results.append(result)
        return self.expecting(results)

    def unanswered(self, check: Check) -> Round:
        runs = (Step("run", stdin=stdin) for stdin in check.stdin)
        check = replace(check, sets=not self.writes_braces)
        return Round(check, (*map(self.names.step, check.calls), *runs))

    def fault_in(self, result: RoundResult) -> BrokenTaskError | None:
        check = result.round.check
        for given, outcome in zip(check.inputs, result.outcomes, strict=False):
            if (error := outcome.error) and (check.stdin or means_broken_task(error)):
                return self.broken(
                    f"on {given}" if check.calls else f"on the input {given!r}", error
                )
        return None

    def expecting(self, results: list[RoundResult]) -> list[Round]:
        rounds = [replace(result.round, expected=tuple(result.outcomes)) for result in results]
        return self.with_ties(calibrated(rounds))

    def with_ties(self, rounds: list[Round]) -> list[Round]:
        """Also accept what the solution gives if it rounds a tie the other way."""
        for source in self.rounding_otherwise if rounds else ():
            with self.trial(source) as trial:
                rounds = [
                    replace(p.round, also=(*p.round.also, p.outcomes))
                    if p.failures and not any(p.outcomes[index].error for index in p.failures)
                    else p.round
                    for p in trial.run_all(rounds)
                ]
        return rounds

    def broken(self, when: str, error: Error) -> BrokenTaskError:
        cause = (
            error.traceback if error.type.isidentifier() else explain(error, self.solution)["en"]
        )
        return BrokenTaskError(f"The solution fails {when}: {cause}")
