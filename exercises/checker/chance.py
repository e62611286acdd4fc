"""Finds results that hang on something that Python does not define."""

from collections.abc import Iterator

from exercises.checker.findings import CourseWarning, at_key, at_solution
from exercises.model import Task
from graders.kinds.code import Code
from graders.kinds.predict import Predict
from graders.programs.checks import positions
from graders.runtimes.python.chance import with_other_random_numbers, with_sets_reversed
from graders.sandbox.backend import Sandbox

# Each way to rewrite a program, what a changed result then hangs on, and the remedies for a
# program and for a listing.
CHANCES = [
    (
        with_sets_reversed,
        "the order of a set, which Python does not define",
        "ask for a sorted result, or add any_order = true if whole items or lines may move",
        "go through sorted(...) instead",
    ),
    (
        with_other_random_numbers,
        "how random numbers are drawn, and a right program may draw them otherwise",
        "check a property instead, as in all(1 <= roll() <= 6 for _ in range(100)),"
        " or pass the random values in as arguments",
        "give each learner fixed numbers with variants.py instead",
    ),
]


def chance_in_program(task: Task, code: Code, sandbox: Sandbox) -> Iterator[CourseWarning]:
    rounds = code.rounds(sandbox)
    places = positions(round_.check for round_ in rounds)

    def changed(source: str) -> Iterator[tuple[int, str]]:
        with code.reference(sandbox).trial(source) as trial:
            for position, result in zip(places, trial.run_all(rounds), strict=True):
                for index in () if result.fatal else result.failures:
                    yield position, result.round.check.inputs[index]

    for rewrite, chance, remedy, _ in CHANCES:
        found = (each for source in rewrite(code.solution) for each in [*changed(source)])
        if first := next(found, None):
            cause = f"the result for {first[1]!r} depends on {chance}; {remedy}"
            yield CourseWarning(*at_key(task, "check", first[0] - 1), cause)


def chance_in_listing(task: Task, predict: Predict, sandbox: Sandbox) -> Iterator[CourseWarning]:
    for rewrite, chance, _, remedy in CHANCES:
        outputs = (predict.run(sandbox, source).output for source in rewrite(predict.listing))
        if not all(predict.grade(output, sandbox).passed for output in outputs):
            yield CourseWarning(*at_solution(task), f"the output depends on {chance}; {remedy}")
