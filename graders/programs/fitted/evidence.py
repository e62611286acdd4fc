"""Weighs how much of a task's examples a program has taken over."""

import ast
import re
from enum import IntEnum

from graders.once import once
from graders.programs.fitted.constants import (
    BASE_CASE,
    NUMBER,
    Spelling,
    behind,
    constants,
    keys,
    looked_for,
)
from graders.programs.fitted.known import arguments, given_in, pieces, solution_constants, told
from graders.programs.similar.subject import Subject
from graders.programs.trial import Trial
from graders.runtimes.python.syntax import Replacing, parse

COMMON = re.compile(r"\d|10+")  # one of these may well be in an example by chance
FAILED_TEST = ("AssertionError", "NameError")  # what follows one is never defined
MOST_TRIED = 12  # constants, for each of which the program is run once more


class Evidence(IntEnum):
    """What a program needs to pass the examples, though the solution does without it."""

    NONE = 0
    CONSTANT = 1
    COPIES = 2  # of what stands in the examples or their answers
    ARGUMENT = 3  # of an example, which it looks for


def evidence(trial: Trial, subject: Subject) -> Evidence:
    if lists_all_examples(trial, subject):
        return Evidence.ARGUMENT
    given = arguments(subject)
    foreign = {*constants(trial.tree).values()} - solution_constants(subject)
    ranked = sorted(foreign, key=lambda data: (data not in given, not copied(data, subject), data))
    needed = {data for data in ranked[:MOST_TRIED] if needs(trial.source, data, subject)}
    sought = needed & looked_for(trial.tree)
    if sought & given:
        return Evidence.ARGUMENT
    copies = {piece for data in needed for piece in copied(data, subject)}
    rare = {piece for piece in copies - given if not COMMON.fullmatch(piece)}
    if len(copies) > 1 or copies & sought or rare:
        return Evidence.COPIES
    return Evidence.CONSTANT if needed else Evidence.NONE


@once
def lists_all_examples(trial: Trial, subject: Subject) -> bool:
    """Whether it has a case for each one, even if the rest of it would get them right too."""
    names = subject.shown[0].names
    theirs = keys(behind(names, trial.tree.body) if names else trial.tree)
    sought = [own for e in subject.shown if (own := given_in(e) & arguments(subject))]
    return len(sought) > 1 and all(own & theirs for own in sought)


def needs(source: str, data: Spelling, subject: Subject) -> bool:
    """Whether an example fails without it, as none does without a prompt or the learner's test."""
    tree = parse(source)
    others = {node: other_than(node) for node, spelt in constants(tree).items() if spelt == data}
    altered, budget = ast.unparse(Replacing(others).visit(tree)), subject.budget()
    with subject.reference.trial(altered, budget=budget) as without:
        rounds = dict.fromkeys(example.round for example in subject.shown)
        played = (without.play(round_.within(budget)) for round_ in rounds)
        failures = (p.outcomes[index] for p in played for index in p.failures)
        return any(
            not (outcome.took_too_long or getattr(outcome.error, "type", "") in FAILED_TEST)
            for outcome in failures
        )


def other_than(node: ast.expr) -> ast.expr:
    value = getattr(node, "value", None)
    return ast.Constant(3 * value + 17 if isinstance(value, (int, float)) else "\0")


def knows_more(trial: Trial, subject: Subject) -> bool:
    """A table of all the coins or months fails made-up ones, but goes well beyond the examples."""
    theirs, given = keys(trial.tree), arguments(subject)
    shown = theirs & given.union(*(data.split(",") for data in given))
    shapes = set(map(shape_of, shown))
    more = [
        key
        for key in theirs - solution_constants(subject)
        if shape_of(key) in shapes and not told(subject).issuperset(key.split(","))
    ]
    return len(more) >= max(3, len(shown))


def shape_of(data: Spelling) -> tuple[bool, ...]:
    return tuple(bool(NUMBER.fullmatch(piece)) for piece in data.split(","))


def copied(data: Spelling, subject: Subject) -> set[Spelling]:
    """Its numbers and words, if all of them were shown."""
    own = set(data.split(","))
    telling = {
        piece for piece in own - solution_constants(subject) if not BASE_CASE.fullmatch(piece)
    }
    return telling if own <= pieces(subject) else set()
