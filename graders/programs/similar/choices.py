"""What may stand in each place, going by what the examples have there."""

import ast
import math
import random
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from graders.programs.similar.data import Datum, Place
from graders.runtimes.python.syntax import parse

ROUND = 300  # if all numbers are multiples of one of its divisors, that may be no accident
ENOUGH, MOST = 10, 200  # different numbers
LAST_OF_THEIR_SORT = {6, 7, 9, 12, 23, 59, 100}  # dice, weekdays, digits and so on


def vocabularies(source: str) -> list[set[str]]:
    """The strings that a program knows: each alone, and those that stand together."""
    groups: list[set[str]] = []
    for node in ast.walk(parse(source)):
        match node:
            case ast.Constant(str(text)) if text:
                letters = text if text.isupper() and len(text) < 10 else ""  # as in "ACGT"
                groups += [{text}, set(text.split()), set(letters)]
            case ast.Call(ast.Name("dict"), [], keywords):
                groups.append({keyword.arg or "" for keyword in keywords})
            case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(items):
                values = (getattr(item, "value", None) for item in items)
                groups.append({value for value in values if isinstance(value, str)})
    return groups


def choices(
    at: dict[Place, list[Datum]], known: list[set[str]], beyond: bool
) -> dict[Place, Sequence[Any]]:
    """Only for the places whose data are exchanged whole, and not item by item."""
    seen = {
        place: {part.plain for part in parts}
        for place, parts in at.items()
        if place[-1] in ("number", "char", "name", "word")
    }
    found: dict[Place, Sequence[Any]] = {}
    for place, values in seen.items():
        if place[-1] == "number":
            found[place] = numbers_like([part.value for part in at[place]], beyond)
        elif place[-1] == "char":
            between = map(chr, range(ord(min(values)), ord(max(values)))) if beyond else ""
            found[place] = sorted(values.union(filter(str.isalnum, between)))
        elif words := words_like(place, seen, known, beyond):
            found[place] = sorted(words)
    return found


def words_like(
    place: Place, seen: dict[Place, set[Any]], known: list[set[str]], beyond: bool
) -> set[str]:
    """Nothing if any word of the same letters will do."""
    words, strings = seen[place], set().union(*known)
    if max(map(len, words)) > 1 and set("".join(words)) <= set(filter(str.isalpha, strings)):
        # Letters that each mean something to the solution may have a grammar, as in XIV.
        return {word[i:j] for word in words for i, j in combinations(range(len(word[:20]) + 1), 2)}
    others = (seen[other] for other in seen if other != place and other[-1] in ("name", "word"))
    shared = [other for other in others if words & other - {""}]  # as "rock" is, by two players
    if shared or words & strings:
        return words.union(*shared, *(group for group in known if words <= group))
    if place[-1] == "name":
        return words | {word[1:] + word[:1] for word in words if beyond}
    starts = tuple(string.lower() for string in strings if string.isalpha())  # as "Mon" is
    are_known = any(word.lower().startswith(starts) and not word.isupper() for word in words)
    are_proper = all(map(str.istitle, words)) and "words" not in place  # as "Mars" is
    return words if are_known or (are_proper and not beyond) else set()


def numbers_like(seen: list[float], beyond: bool) -> Sequence[float]:
    """Those between the seen ones. If these are few, then smaller positive ones too.

    A larger one is often out of bounds, as 13 is for a month.
    """
    scale = 10 ** max(len(f"{number:.6f}".rstrip("0").partition(".")[2]) for number in seen)
    scaled = {round(number * scale) for number in seen}
    step = spacing(scaled, beyond)
    low, high = min(scaled), max(scaled)
    while low > step and high - low < ENOUGH * step:
        low -= step
    if beyond and high not in LAST_OF_THEIR_SORT and scaled != {0, 1}:
        high += ENOUGH * step
    rng = random.Random(0)
    drawn = {rng.randrange(low, high + 1, step) for _ in range(MOST)}
    # The year 1900 is like 1800, and unlike any of its neighbours.
    hundreds = {n - less for n in scaled if n > 1000 and n % 100 == 0 for less in (100, 200)}
    numbers = sorted(drawn | scaled | hundreds)
    are_whole = all(isinstance(number, int) for number in seen)
    return numbers if are_whole else [number / scale for number in numbers]


def spacing(seen: set[int], beyond: bool) -> int:
    """Round numbers stay round, and odd ones odd. One number alone says little."""
    if len(seen - {0}) < 2:
        return math.gcd(*seen, 10) if max(seen) >= 50 else 1
    step = math.gcd(*seen, ROUND)
    return 2 if step == 1 and all(number % 2 for number in seen) and not beyond else step
