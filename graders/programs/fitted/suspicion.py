"""Decides from a program's text alone whether it is worth trying on further inputs.

This is on the path of every right attempt, so it is parsed only if a search of it finds something.
"""

import re
from itertools import islice

from graders.once import once
from graders.programs.fitted.constants import Spelling, constants, keys
from graders.programs.fitted.known import arguments
from graders.programs.similar.subject import Subject
from graders.programs.trial import Trial
from graders.sandbox.values import leaves

MANY = 40  # arguments, for which parsing is the quicker way
MOST_PIECES = 12
GAP = r"(?:\.0|\\n)?\W{0,40}"
OPENING, CLOSING = r"""[\[({'"][^\w,\[({'"]*+""", rf"""{GAP}[])}}'"]"""
LOOP = re.compile(r"(?m)^\s*(?:for|while)\b")


def copied_arguments(trial: Trial, subject: Subject) -> set[Spelling]:
    given = arguments(subject)
    if len(given) < MANY and not any(copy.search(trial.source) for copy in copies(subject)):
        return set()
    return given & {*constants(trial.tree).values(), *keys(trial.tree)}


@once
def copies(subject: Subject) -> list[re.Pattern[str]]:
    return [re.compile(as_written(data)) for data in arguments(subject)]


def as_written(data: Spelling) -> str:
    """A list or string must be whole, and not a stretch of a longer one. Its start is enough."""
    pieces = [re.escape(piece) for piece in data.split(",")]
    if len(pieces) == 1:
        return rf"(?<![\w.]){pieces[0]}(?!\d)" if data[0].isdigit() else pieces[0]
    return (
        OPENING + GAP.join(pieces[:MOST_PIECES]) + (CLOSING if len(pieces) <= MOST_PIECES else "")
    )


def is_worth_trying(source: str, subject: Subject) -> bool:
    """Where the examples are slow, only if the program has no loop or spells an answer."""
    if subject.light():
        return not has_one_answer(subject)
    spells_answer = (all(data in source for data in answer) for answer in answers(subject))
    return not LOOP.search(source) or any(spells_answer)


@once
def answers(subject: Subject) -> list[list[str]]:
    """The start of each number and word in them, as code would spell it."""
    parts = (
        e.answer.output[:200].split() if e.answer.value is None else leaves(e.answer.value)
        for e in subject.shown
    )
    return [[str(p).lstrip("-").removesuffix(".0")[:4] for p in islice(a, 50)] for a in parts]


@once
def has_one_answer(subject: Subject) -> bool:
    """Whether the solution itself is a constant, so that there is nothing to find."""
    first = subject.shown[0].answer
    rounds = [(e.round, e.index) for e in subject.shown] + [(v.round, 0) for v in subject.near()]
    return subject.has_many() and all(round_.accepts(index, first) for round_, index in rounds)
