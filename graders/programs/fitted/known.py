"""The data that a task's examples and its solution hold, worked out once for each task."""

from graders.once import once
from graders.programs.fitted.constants import BASE_CASE, Spelling, constants, spelling, spelling_of
from graders.programs.similar.examples import Example, literals
from graders.programs.similar.subject import Subject
from graders.runtimes.python.syntax import parse
from graders.sandbox.replies import Outcome
from graders.sandbox.values import show


@once
def arguments(subject: Subject) -> set[Spelling]:
    """Those of the shown examples, unless the solution has them too."""
    own = set[Spelling]().union(*map(given_in, subject.shown)) - solution_constants(subject)
    return {data for data in own if not BASE_CASE.fullmatch(data)}


@once
def given_in(example: Example) -> set[Spelling]:
    """Each argument or line, and all of them together."""
    if not example.is_call:
        return {*map(spelling, [example.text, *example.text.splitlines()[:20]])}
    calls = [[*map(spelling_of, nodes)] for _, nodes in literals(parse(example.text))]
    return {data for given in calls for data in (*given, ",".join(given))}


@once
def pieces(subject: Subject) -> set[Spelling]:
    """Each number and word in the examples and their answers, and the length of each argument."""
    texts = (f"{e.text} {text_of(e.answer)}" for e in subject.shown)
    parts = (part for example in subject.shown for part in subject.data()[example].parts())
    return {*spelling(" ".join(texts)).split(","), *(str(len(part.items)) for part in parts)}


@once
def told(subject: Subject) -> set[Spelling]:
    """Those pieces, and the ones in each further input that feedback may show."""
    texts = (f"{r.check.inputs[0]} {text_of(r.expected[0])}" for r in subject.spare())
    return pieces(subject) | {*spelling(" ".join(texts)).split(",")}


def text_of(answer: Outcome) -> str:
    return f"{show(answer.value)} {answer.output[:2000]}"


@once
def solution_constants(subject: Subject) -> set[Spelling]:
    return {*constants(parse(subject.reference.solution)).values()}
