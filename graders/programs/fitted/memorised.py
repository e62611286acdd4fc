"""Catches a program that is fitted to the examples which feedback shows.

Inputs that Kreide makes up may be ones that the task rules out, so failing on them proves little
by itself. Each rule here asks for a further sign, and looks for the cheapest sign first.
"""

import ast
import re
from collections.abc import Iterable
from itertools import chain

from graders.once import once
from graders.programs.fitted.literals import (
    Blanking,
    data_in,
    is_base_case,
    keys_in,
    spelling,
    tables,
)
from graders.programs.fitted.neighbours import BELOW, Shown, same, shown_in, words_in
from graders.programs.reference import Reference
from graders.programs.trial import Round, Trial
from graders.syntax import parse
from graders.values import leaves, show

LOOP = re.compile(r"^\s*(?:for|while)\b", re.MULTILINE)
NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?")
NUMBER_IN_CODE = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,20})?")
BETWEEN_DATA = str.maketrans("", "", " \t\n,'\"[](){}")
BEYOND_CHANCE = 3  # different answers


def is_memorised(reference: Reference, trial: Trial, rounds: list[Round]) -> bool:
    """For a program that has passed every round."""
    shown = [example for round_ in rounds for example in shown_in(round_, reference)]
    if any(prints_constants(trial, example) for example in shown if not example.text):
        return True
    bare = trial.source.translate(BETWEEN_DATA)
    suspects: Iterable[Shown] = (
        example
        for example in shown
        for argument, hint in telltales(example)
        if hint in bare
        and argument in looked_up(trial)
        and is_special_case(trial, example, argument, shown)
    )
    if not any(round_.check.hidden for round_ in rounds):
        suspects = chain(suspects, (e for e in shown if repeats_answer(trial, e, shown)))
    return any(not knows_more(trial, example, shown) for example in suspects)


@once
def telltales(example: Shown) -> list[tuple[str, str]]:
    """Arguments that the solution does not look for, each with text that a copy would hold."""
    ours = keys_in(parse(example.reference.solution))
    ours |= set("".join(words_in(example.reference.solution)))  # it may look for single letters
    hidden = "\n".join(c.strip() for k in example.reference.checks if k.hidden for c in k.calls)
    ours |= set(data_in(parse(hidden)))  # a program that needs it there is not fitted to this
    telling = sorted(data for data in example.arguments() if not {data, data.lower()} & ours)
    return [(data, data.translate(BETWEEN_DATA)) for data in telling if not is_base_case(data)]


@once
def looked_up(trial: Trial) -> set[str]:
    return keys_in(trial.tree)


def is_special_case(trial: Trial, example: Shown, argument: str, shown: list[Shown]) -> bool:
    """It fails similar input, and fails the example too once it cannot look this argument up."""
    similar = shown if argument.isdigit() else [example]
    nearby = (round_ for other in similar for round_ in other.neighbours(BELOW))
    if not any(goes_wrong(trial, round_, 0) for round_ in nearby):
        return False
    tree = parse(trial.source)
    keys = {key for table in tables(tree) for key, data in table.items() if data == argument}
    with example.reference.trial(ast.unparse(Blanking(keys).visit(tree))) as without:
        return goes_wrong(without, example.round, example.index)


def repeats_answer(trial: Trial, example: Shown, shown: list[Shown]) -> bool:
    """It gives the example's answer to similar input too, and never one that it was not shown."""
    answer = answer_data(example)
    # A program with a loop may be slow, so it is tried only if it spells the answer.
    is_suspect = not LOOP.search(trial.source) or all(data in trial.source for data in answer)
    if not is_suspect or is_base_case(",".join(answer)):
        return False
    repeats = 0
    for round_ in surprises(example, tuple(shown)):
        played = trial.play(round_)
        [outcome] = played.outcomes
        if outcome.fatal or not played.failures:
            return False
        repeats += round_.check.accepts(example.answer, outcome)
    return repeats >= BEYOND_CHANCE


@once
def answer_data(example: Shown) -> list[str]:
    """The start of each number and word in it, as code would spell them."""
    value, printed = example.answer.value, example.answer.output[:200].split()
    parts = printed if value is None else [*map(str, leaves(value))][:50]
    return [part.lstrip("-").removesuffix(".0")[:4] for part in parts]


@once
def surprises(example: Shown, shown: tuple[Shown, ...]) -> list[Round]:
    """Its neighbours that each have an answer of their own."""
    answers, found = [other.answer for other in shown], []
    for round_ in example.neighbours():
        if not any(same(round_.expected[0], answer) for answer in answers):
            answers.append(round_.expected[0])
            found.append(round_)
    return found if len(found) >= BEYOND_CHANCE else []


def knows_more(trial: Trial, example: Shown, shown: list[Shown]) -> bool:
    """A table of all weekdays or coins fails made-up ones too, but holds more than were shown."""
    arguments = {data for other in shown for data in other.arguments()}
    answers = [f"{show(other.answer.value)} {other.answer.output}" for other in shown]
    seen = set(spelling(" ".join([*arguments, *answers])).split(","))
    return any(
        example.arguments() & keys
        and any(not seen.issuperset(key.split(",")) for key in keys - arguments)
        for keys in (set(table.values()) for table in tables(trial.tree))
    )


def prints_constants(trial: Trial, example: Shown) -> bool:
    """It reads nothing, spells each number that the solution works out, and prints those."""
    numbers = worked_out(example)
    if not (numbers and all(spelt_as(number, trial.source) for number in numbers)):
        return False
    copied = {copy for number in numbers for copy in spelt_as(number, trial.source)}
    altered = NUMBER_IN_CODE.sub(lambda n: f"7{n[0]}" if n[0] in copied else n[0], trial.source)
    with example.reference.trial(altered) as other:
        return goes_wrong(other, example.round, example.index)


@once
def worked_out(example: Shown) -> list[str]:
    """Printed numbers that the task does not spell, unless a program might merely count them."""
    given = f"{example.reference.solution}\n{example.reference.surroundings.setup}"
    printed = dict.fromkeys(NUMBER.findall(example.answer.output[:2000]))
    numbers = [number for number in printed if not spelt_as(number, given)]
    return numbers if any("." in number or int(number) > 100 for number in numbers) else []


def spelt_as(printed: str, source: str) -> set[str]:
    """The numbers in the code that would be printed so."""
    decimals = len(printed.partition(".")[2])
    return {
        number
        for number in NUMBER_IN_CODE.findall(source)
        if f"{float(number.replace(',', '.')):.{decimals}f}" == printed
    }


def goes_wrong(trial: Trial, round_: Round, index: int) -> bool:
    """By a wrong answer or a miss in a table. Any other error may be a fair refusal."""
    played = trial.play(round_)
    if index not in played.failures:
        return False
    error = played.outcomes[index].error
    return not error or error.type == "KeyError"
