"""Catches a program with no input that prints its results from memory."""

import re

from graders.once import once
from graders.programs.reference import Reference
from graders.programs.similar.examples import Example

NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?")
NUMBER_IN_CODE = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,20})?")


def prints_constants(source: str, example: Example, reference: Reference) -> bool:
    """It spells each number that the solution works out, and prints others if those change."""
    copies = [spelt_as(number, source) for number in worked_out(example, reference)]
    if not (copies and all(copies)):
        return False
    copied = set().union(*copies)
    altered = NUMBER_IN_CODE.sub(lambda n: f"7{n[0]}" if n[0] in copied else n[0], source)
    with reference.trial(altered) as other:
        played = other.play(example.round)
    return example.index in played.failures and not played.outcomes[example.index].error


@once
def worked_out(example: Example, reference: Reference) -> list[str]:
    """Printed numbers that the task does not spell, unless a program might merely count them."""
    given = f"{reference.solution}\n{reference.surroundings.setup}"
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
