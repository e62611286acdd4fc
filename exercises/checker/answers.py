"""A task accepts its own key, and rejects the wrong answers that it knows of."""

from collections.abc import Iterator

from exercises.checker.chance import chance_in_listing
from exercises.checker.findings import (
    CourseWarning,
    at_breakage,
    at_key,
    first_failure,
    misjudged,
    mistake_files,
)
from exercises.checker.programs import check_program
from exercises.errors import CourseError
from exercises.figures.sources import has_model_figure, model_figure
from exercises.model import Task
from graders.kinds.choice import Choice
from graders.kinds.code import Code
from graders.kinds.number import Number
from graders.kinds.predict import VARIANTS, Predict
from graders.question import BrokenTaskError
from graders.sandbox.backend import Sandbox, SandboxError
from graders.text import LANGUAGES

# How much longer than every wrong option the right ones may be: both must be exceeded.
LONGER_TIMES, LONGER_BY = 1.4, 15


def check_key(task: Task, sandbox: Sandbox, variant: int = 0) -> Iterator[CourseError]:
    """Report a task that does not give full marks to its own key."""
    try:
        verdict = task.question.grade(task.question.key(sandbox, variant), sandbox, variant)
    except SandboxError as error:
        yield CourseError(*at_key(task, "packages"), f"this task cannot be run: {error}")
        return
    except BrokenTaskError as error:
        cause = str(error)
    else:
        if verdict.passed or verdict.awaits_marking:
            return
        cause = f"the solution does not get full marks\n{first_failure(verdict)}".strip()
    if variant and not cause.startswith("variants.py"):
        yield CourseError(task.folder / "variants.py", 1, cause)
    else:
        yield CourseError(*at_breakage(task, cause), cause)


def check_answers(task: Task, sandbox: Sandbox) -> Iterator[CourseError]:
    """The further findings on a task whose key passes."""
    try:
        if task.code:
            yield from check_program(task, task.code, sandbox)
            yield from _check_figure(task, task.code, sandbox)
        match task.question:
            case Predict() as predict:
                yield from _check_predict(task, predict, sandbox)
            case Choice() as choice:
                yield from _check_choice(task, choice)
            case Number() as number:
                yield from _check_number(task, number, sandbox)
    except BrokenTaskError as error:
        yield CourseError(*at_breakage(task, str(error)), str(error))


def _check_figure(task: Task, code: Code, sandbox: Sandbox) -> Iterator[CourseError]:
    try:
        for language in LANGUAGES if has_model_figure(task) else ():
            model_figure(task, code.solution, language, sandbox)
    except CourseError as error:
        yield error


def _check_predict(task: Task, predict: Predict, sandbox: Sandbox) -> Iterator[CourseError]:
    for file, wrong in zip(mistake_files(task), predict.mistakes, strict=True):
        outcome = predict.run(sandbox, wrong.source)
        if outcome.error:
            yield CourseError(file, 1, f"this mistake does not run\n{outcome.error.traceback}")
        elif cause := misjudged(wrong.mistake, predict.grade(outcome.output, sandbox)):
            yield CourseError(file, 1, cause)
    yield from chance_in_listing(task, predict, sandbox)
    if not predict.variants:
        return
    for variant in range(1, VARIANTS + 1):
        for fault in check_key(task, sandbox, variant):
            yield fault
            return
    if len({predict.key(sandbox, variant) for variant in range(VARIANTS + 1)}) == 1:
        cause = "every variant has the same answer, so learners can still copy it"
        yield CourseWarning(task.folder / "variants.py", 1, cause)


def _check_choice(task: Task, choice: Choice) -> Iterator[CourseError]:
    options = choice.options
    texts = [str(option.text) for option in options]
    for index, text in enumerate(texts):
        if texts.index(text) < index:
            yield CourseWarning(*at_key(task, "option", index), "this option is there twice")
    for language in {language for option in options for language in option.text}:
        lengths = [len(option.text.get(language, option.text.get("", ""))) for option in options]
        right = [n for n, option in zip(lengths, options, strict=True) if option.right]
        wrong = [n for n, option in zip(lengths, options, strict=True) if not option.right]
        if wrong and min(right) > max(max(wrong) * LONGER_TIMES, max(wrong) + LONGER_BY):
            cause = "the right option is conspicuously the longest, which gives it away"
            yield CourseWarning(*at_key(task, "option", lengths.index(max(right))), cause)


def _check_number(task: Task, number: Number, sandbox: Sandbox) -> Iterator[CourseError]:
    for index, (span, mistake) in enumerate(number.mistakes):
        # A wide range may lie around narrower ones, so any one value of its own will do.
        causes = [misjudged(mistake, number.grade(value, sandbox)) for value in span.samples()]
        if all(causes):
            yield CourseError(*at_key(task, "mistake", index), causes[0])
