"""Catches a program with no input that prints its results as constants."""

import re
from bisect import bisect

from graders.once import once
from graders.programs.reference import Reference
from graders.programs.trial import Round

PRINTED = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?")
NUMBER_IN_CODE = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,20})?|\.[0-9]{1,20}")


def prints_constants(source: str, round_: Round, reference: Reference) -> bool:
    """Whether the program holds half or more of the computed numbers, and fails without them."""
    if round_.check.hidden or "" not in round_.check.stdin:
        return False
    index, written = round_.check.inputs.index(""), Literals(source)
    numbers = worked_out(reference, round_.expected[index].output)
    copies = [written.spelt_as(number) for number in numbers]
    if not any(copies) or 2 * sum(map(bool, copies)) < len(copies):
        return False
    copied = set().union(*copies)
    altered = NUMBER_IN_CODE.sub(lambda n: f"7{n[0]}" if n[0] in copied else n[0], source)
    with reference.trial(altered) as other:
        result = other.run(round_)
    return index in result.failures and not result.outcomes[index].error


@once
def worked_out(reference: Reference, output: str) -> list[str]:
    """Printed numbers that the task does not spell, unless a program might merely count them."""
    given = Literals(f"{reference.solution}\n{reference.surroundings.setup}")
    printed = dict.fromkeys(PRINTED.findall(output[:2000]))
    numbers = [number for number in printed if not given.spelt_as(number)]
    return numbers if any("." in number or int(number) > 100 for number in numbers) else []


class Literals:
    """The numbers that are written in a program."""

    def __init__(self, source: str) -> None:
        self.written = {*NUMBER_IN_CODE.findall(source)}
        self.by_value = sorted(self.written, key=value_of)

    def spelt_as(self, printed: str) -> set[str]:
        """Those that would print like this number, or share its digits as 52 and 0.52 do."""
        decimals, digits = len(printed.partition(".")[2]), printed.replace(".", "").lstrip("0")
        low, high = (bisect(self.by_value, float(printed) + step, key=value_of) for step in (-1, 1))
        alike = {n for n in self.by_value[low:high] if f"{value_of(n):.{decimals}f}" == printed}
        return alike | self.written & {digits} if len(digits) > 1 else alike


def value_of(literal: str) -> float:
    return float(literal.replace(",", "."))
