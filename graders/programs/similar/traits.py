"""What may be true of an input because its task promises it, such as that a list is sorted."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import groupby, pairwise, permutations
from typing import Any, TypeAlias

from graders.programs.similar.data import SERIES, Datum, Place

Trait: TypeAlias = tuple[Place, Hashable]
Traits: TypeAlias = Iterator[tuple[Hashable, object]]

LENGTHS = ("length", "even length")
POWERS = ("power of two", "a square")
SHAPES = ("one peak", "sorted, then rotated", "min-heap", "max-heap")
WHOLE_AMOUNTS = (1, 100, 180, 360)  # of probabilities, per cent and angles


def in_common(examples: list[Datum]) -> dict[Trait, object]:
    found = defaultdict(set)
    for example in examples:
        for trait, value in traits(example):
            found[trait].add(value)
    common = {trait: values.pop() for trait, values in found.items() if len(values) == 1}
    longest: Counter[Place] = Counter()
    largest: dict[Place, float] = {}
    for part in (part for example in examples for part in example.walk()):
        longest |= {place: len(values) for place, values in columns(part).items()}
        if part.kind == "number":
            largest[part.place] = max(part.value, largest.get(part.place, 0))

    def is_chance(place: Place, name: Hashable) -> bool:
        if name in ("counts up", "ranks", "indices"):  # whoever writes 1, 2, 3 means any list
            return bool(common.get((place, "counts up")))
        if name in POWERS:
            return largest[place] < 8
        return name in SHAPES and longest[place] < 4  # a shorter list always has some shape

    return {trait: value for trait, value in common.items() if value and not is_chance(*trait)}


def traits(data: Datum) -> Iterator[tuple[Trait, object]]:
    for part in data.walk():
        yield from (((part.place, name), value) for name, value in of_part(part))
        for place, values in columns(part).items():
            yield from (((place, name), value) for name, value in of_column(values))


def columns(data: Datum) -> dict[Place, list[Any]]:
    """The numbers and words of a series. Those of its records are taken field by field."""
    found = defaultdict(list)
    items = data.items[1:] if data.kind == "lines" else data.items  # the first may be a count
    for item in items if data.kind in SERIES else ():
        for part in item.parts():
            if part.kind in ("number", "name", "word"):
                found[part.place].append(part.plain if part.value is None else part.value)
    return found


def of_part(data: Datum) -> Traits:
    match data.kind:
        case "number":
            yield from of_number(data.value)
        case "lines":
            *lines, last = (item.plain for item in data.items)
            yield "end mark", last not in lines and last
            yield "counted", data.plain.split()[:1] == [str(len(lines))]
        case "word":
            yield from of_length(data)
            yield "balanced", is_balanced(data.plain)
        case kind if kind in SERIES:
            yield from of_length(data)
            yield from of_rows(data.items)
        case _ if data.items:
            yield from between(data.parts())
            yield "distinct", len({repr(item.plain) for item in data.items}) == len(data.items)


def of_number(number: float) -> Traits:
    yield "not zero", number != 0
    if isinstance(number, int) and number > 0:
        yield "power of two", number.bit_count() == 1
        yield "a square", math.isqrt(number) ** 2 == number


def of_length(series: Datum) -> Traits:
    yield "length", len(series.items)
    yield "even length", len(series.items) % 2 == 0


def is_balanced(text: str) -> bool:
    brackets = re.sub(r"[^][(){}]", "", text)
    while brackets != (fewer := re.sub(r"\(\)|\[\]|\{\}", "", brackets)):
        brackets = fewer
    return not brackets


def of_rows(items: tuple[Datum, ...]) -> Traits:
    if items and all(item.items for item in items):
        rows = [tuple(repr(cell.plain) for cell in item.items) for item in items]
        yield "distinct rows", len(set(rows)) == len(rows)
        yield "rectangular", len(set(map(len, rows))) == 1
        yield "square", set(map(len, rows)) == {len(rows)}
        yield "symmetric", rows == list(zip(*rows, strict=False))


def of_column(values: list[Any]) -> Traits:
    counts = sorted(Counter(values).values())
    yield "distinct", counts[-1] == 1
    yield "majority", 2 * counts[-1] > len(values)
    yield "one mode", counts.count(counts[-1]) == 1
    yield "pairs but one", counts == [1] + [2] * (len(counts) - 1)
    yield "grouped", len(counts) == len([*groupby(values)])
    yield "rising", values == sorted(values)
    yield "falling", values == sorted(values, reverse=True)
    if not isinstance(values[0], str):
        yield from of_numbers(values)


def of_numbers(numbers: list[float]) -> Traits:
    rises = [a < b for a, b in pairwise(numbers)]
    families = [(numbers[(i - 1) // 2], numbers[i]) for i in range(1, len(numbers))]
    yield "sum", whole_amount(numbers)
    yield "counts up", numbers == [numbers[0] + i for i in range(len(numbers))]
    yield "ranks", max(numbers) <= len(numbers) + 1  # of which one may be missing
    yield "indices", max(numbers) < len(numbers)
    yield "parents", min(numbers[1:], default=0) >= 0 and all(n < i for i, n in enumerate(numbers))
    yield "one peak", len(set(rises)) > 1 and rises == sorted(rises, reverse=True)
    yield "sorted, then rotated", sum(a > b for a, b in pairwise([*numbers, numbers[0]])) <= 1
    yield "min-heap", all(parent <= child for parent, child in families)
    yield "max-heap", all(parent >= child for parent, child in families)


def whole_amount(numbers: list[float]) -> float:
    return total if (total := round(sum(numbers), 9)) in WHOLE_AMOUNTS else 0


def between(parts: list[Datum]) -> Traits:
    numbers = [part.value for part in parts if part.kind == "number"]
    if len(numbers) > 1:
        yield "sum", whole_amount(numbers)
    if len(numbers) == 2 and all(isinstance(number, int) for number in numbers):
        divisor = math.gcd(*numbers)
        yield "coprime", divisor == 1
        yield "multiple", divisor in numbers
    if len(numbers) == 3:
        yield "triangle", 2 * max(numbers) < sum(numbers)
    for (i, one), (j, other) in permutations(enumerate(parts[:6]), 2):
        yield from (((i, j, name), value) for name, value in of_pair(one, other))


def of_pair(one: Datum, other: Datum) -> Traits:
    a, b = one.value, other.value
    if one.kind == other.kind == "number":
        yield "at most", a <= b
        yield "other", a != b
    elif other.kind in SERIES:
        yield "among", any(one.plain == part.plain for part in other.walk())
        if one.kind == "number":
            yield "index", a < len(other.items)
            yield "count", a <= len(other.items)
            yield "its length", a == len(other.items)
        elif one.kind == other.kind:
            yield "starts", str(other.plain).startswith(str(one.plain))
            yield "within", str(one.plain) in str(other.plain)
            yield "as long", len(one.items) == len(other.items)
