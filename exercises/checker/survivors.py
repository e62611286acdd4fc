"""Mutation testing: which wrong changes to the solution would still get full marks?"""

import time
from collections.abc import Iterator
from dataclasses import replace

from exercises.checker.findings import CourseWarning, at_key, at_solution, folder_of, quoted
from exercises.checker.probes import Probes
from exercises.errors import CourseError
from exercises.loader import read_schema
from exercises.model import Task
from graders.kinds.code import Code
from graders.kinds.fill_in import BLANK, FillIn
from graders.kinds.find_bug import FindBug
from graders.runtimes.python.mutants import Mutant, mutants
from graders.sandbox.backend import Sandbox

# Many mutants loop for ever, so they get this many times the solution's time, not the full limit.
PATIENCE, LEAST_SECONDS = 5, 0.1
NO_ADVICE = 'no input found that catches it; if it is right, list it under "equivalent"'


def check_mutants(task: Task, code: Code, sandbox: Sandbox) -> Iterator[CourseError]:
    candidates = [mutant for mutant in mutants(code.solution) if _could_be_answer(mutant, task)]
    equivalent = {name.strip() for name in dict(read_schema(folder_of(task)))["equivalent"]}
    for name in sorted(equivalent - {mutant.name for mutant in candidates}):
        yield CourseWarning(*at_key(task, "equivalent"), f"there is no mutant {quoted(name)}")
    code = _impatient(code, sandbox)
    probes = Probes(code, sandbox)
    for mutant in candidates:
        if mutant.name in equivalent or not _survives(mutant, code, sandbox):
            continue
        advice = probes.advice(mutant.source) or NO_ADVICE
        file, line = at_solution(task)
        yield CourseWarning(
            file,
            mutant.line if file.suffix == ".py" else line,
            f"a mutant still gets full marks: {quoted(mutant.name)}\n{advice}",
        )


def _could_be_answer(mutant: Mutant, task: Task) -> bool:
    """Where the listing is given, learners can change only the blank or the faulty line."""
    match task.question:
        case FillIn(listing=listing):
            before, _, after = listing.partition(BLANK)
            return mutant.source.startswith(before) and mutant.source.endswith(after)
        case FindBug(line=line):
            return mutant.line == line
    return True


def _survives(mutant: Mutant, code: Code, sandbox: Sandbox) -> bool:
    # Most fail an early check, and need neither the later ones nor feedback.
    with code.reference(sandbox).trial(mutant.source) as trial:
        if not all(
            trial.passes(round_) for round_ in code.rounds(sandbox) if not round_.check.hidden
        ):
            return False
    return code.grade(mutant.source, sandbox).passed


def _impatient(code: Code, sandbox: Sandbox) -> Code:
    start = time.monotonic()
    code.grade(code.solution, sandbox)
    seconds = max(PATIENCE * (time.monotonic() - start), LEAST_SECONDS)
    surroundings = replace(code.surroundings, time_limit=min(seconds, code.surroundings.time_limit))
    return replace(code, surroundings=surroundings, mistakes=())
