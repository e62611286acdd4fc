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
    spelling,
    spelling_of,
)
from graders.programs.similar.examples import Example, literals
from graders.programs.similar.subject import Subject
from graders.programs.trial import Trial
from graders.sandbox import wire
from graders.sandbox.replies import Outcome
from graders.syntax import Replacing, parse
from graders.values import show

COMMON = re.compile(r"\d|10+")  # one of these may well be in an example by chance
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


def lists_all_examples(trial: Trial, subject: Subject) -> bool:
    """Whether it has a case for each one, even if the rest of it would get them right too."""
    names = subject.shown[0].names
    theirs = keys(behind(names, trial.tree) if names else trial.tree)
    sought = [own for e in subject.shown if (own := given_in(e) & arguments(subject))]
    return len(sought) > 1 and all(own & theirs for own in sought)


def needs(source: str, data: Spelling, subject: Subject) -> bool:
    """Whether an example fails without it, as none does without a prompt or the learner's test."""
    tree = parse(source)
    others = {node: other_than(node) for node, spelt in constants(tree).items() if spelt == data}
    altered, budget = ast.unparse(Replacing(others).visit(tree)), subject.budget()
    with subject.reference.trial(altered, budget=budget) as without:
        if (error := without.start.error) and error.type == wire.OVER_BUDGET:
            return False  # it may take that long as it is
        rounds = dict.fromkeys(example.round for example in subject.shown)
        return not all(without.passes(round_.within(budget)) for round_ in rounds)


def other_than(node: ast.expr) -> ast.expr:
    value = getattr(node, "value", None)
    return ast.Constant(3 * value + 17 if isinstance(value, (int, float)) else "\0")


def knows_more(trial: Trial, subject: Subject) -> bool:
    """A table of all the coins or months fails made-up ones, but goes well beyond the examples."""
    theirs, given = keys(trial.tree), arguments(subject)
    shown = theirs & given.union(*(data.split(",") for data in given))
    sorts = set(map(sort_of, shown))
    spare = (
        f"{round_.check.inputs[0]} {text_of(round_.expected[0])}" for round_ in subject.spare()
    )
    told = pieces(subject) | {*spelling(" ".join(spare)).split(",")}
    more = [
        key
        for key in theirs - solution_constants(subject)
        if sort_of(key) in sorts and not told.issuperset(key.split(","))
    ]
    return len(more) >= max(3, len(shown))


def sort_of(data: Spelling) -> tuple[bool, ...]:
    return tuple(bool(NUMBER.fullmatch(piece)) for piece in data.split(","))


def copied(data: Spelling, subject: Subject) -> set[Spelling]:
    """Its numbers and words, if all of them were shown."""
    own = set(data.split(","))
    telling = {
        piece for piece in own - solution_constants(subject) if not BASE_CASE.fullmatch(piece)
    }
    return telling if own <= pieces(subject) else set()


@once
def arguments(subject: Subject) -> set[Spelling]:
    """Those of the shown examples, unless the solution or a hidden example has them too."""
    hidden = (given_in(e) for e in subject.all_examples if e.round.check.hidden)
    shown = set[Spelling]().union(*map(given_in, subject.shown))
    own = shown.difference(solution_constants(subject), *hidden)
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


def text_of(answer: Outcome) -> str:
    return f"{show(answer.value)} {answer.output[:2000]}"


@once
def solution_constants(subject: Subject) -> set[Spelling]:
    return {*constants(parse(subject.reference.solution)).values()}
