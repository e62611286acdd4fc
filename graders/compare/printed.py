"""Whether a program printed what it should. Numbers within the text are compared as numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import dropwhile, zip_longest
from operator import not_

from graders.compare.letters import composed
from graders.compare.sets import sort_key, with_sorted_sets
from graders.compare.values import close

# Not 007: leading zeros are a matter of format, and so they are text.
NUMBER = r"(?:(?<![\w.)])[-+−])?(?<![0-9])(?:0|[1-9][0-9]*+)(?![0-9])%s(?:[eE][-+]?[0-9]++)?"
WITH_POINT = NUMBER % r"(?:\.[0-9]++)?"
WITH_COMMA = NUMBER % r"(?:[.,][0-9]++)?"
IS_NUMBER = re.compile(WITH_POINT).fullmatch
NUMPY_SCALAR = re.compile(r"np\.(?:float|int)\d\d\(([^()]{1,40})\)")

# The first line that is not as it should be, and what stands in its place. None is no line at all.
Difference = tuple[str | None, str | None]


@dataclass(frozen=True)
class Leeway:
    spacing: bool = False
    case: bool = False
    synonyms: tuple[tuple[str, ...], ...] = ()
    tolerance: float | None = None
    whole_for_decimal: bool = True  # whether 2 will do for 2.0
    exact: bool = False
    any_order: bool = False  # of the lines
    sets: bool = True  # whether what looks like a set may have any order


@dataclass(frozen=True)
class Template:
    """Expected text, as words, signs and numbers."""

    tokens: tuple[str, ...]
    leeway: Leeway
    text: str = ""

    @cached_property
    def numbers(self) -> list[str]:
        return [token for token in self.tokens if IS_NUMBER(token)]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        gap = r"\s*+" if self.leeway.spacing else ""
        parts = gap.join(["", *map(self.part, self.tokens), ""])
        return re.compile(parts, re.IGNORECASE if self.leeway.case else 0)

    def part(self, token: str) -> str:
        if IS_NUMBER(token):
            return f"({WITH_COMMA if '.' in token else WITH_POINT})"
        if token == "\n":
            return "[,;]?"  # lines may be typed in a row
        forms = next((forms for forms in self.leeway.synonyms if token in forms), (token,))
        spaced = (r"\s*+".join(map(re.escape, form.split())) or re.escape(form) for form in forms)
        return f"(?:{'|'.join(spaced)})"

    def fits(self, text: str) -> bool:
        if self.holds(self.pattern.fullmatch(text)):
            return True
        if (
            not self.leeway.sets
            or "{" not in self.tokens
            or "{" not in text
            or len(text) > 10 * len(self.text)
        ):
            return False
        in_order = template(with_sorted_sets(self.text), self.leeway)
        return in_order.holds(in_order.pattern.fullmatch(with_sorted_sets(text)))

    def holds(self, match: re.Match[str] | None) -> bool:
        return bool(match) and all(map(self.same, self.numbers, match.groups() if match else ()))

    def same(self, expected: str, actual: str) -> bool:
        if expected == actual or self.leeway.exact:
            return expected == actual
        ours, theirs = read_number(expected), read_number(actual)
        if type(ours) is not type(theirs) and not self.leeway.whole_for_decimal:
            return False
        return max(len(expected), len(actual)) < 300 and close(ours, theirs, self.leeway.tolerance)


def read_number(text: str) -> float:
    text = text.replace("−", "-").replace(",", ".")[:300]
    return int(text) if text.lstrip("+-").isdigit() else float(text)


@lru_cache(maxsize=4096)
def template(text: str, leeway: Leeway) -> Template:
    forms = sorted((form for forms in leeway.synonyms for form in forms), key=len, reverse=True)
    known = [re.escape(form) + r"\b" * form[-1:].isalpha() for form in forms]
    other = r"\S|\n" if leeway.spacing else r"[\s\S]"
    tokens = re.findall("|".join([*known, WITH_POINT, r"[^\W\d]+|[0-9]+", other]), text)
    return Template(tuple(tokens), leeway, text)


def lines_of(output: str) -> list[str]:
    """Without the empty ones before and after the rest."""
    output = NUMPY_SCALAR.sub(r"\1", composed(output))
    return list(dropwhile(not_, map(str.rstrip, output.rstrip().splitlines())))


def difference(expected: str, actual: str, leeway: Leeway) -> Difference | None:
    wanted, lines = lines_of(expected), lines_of(actual)
    if leeway.any_order:
        wanted = [*filter(None, wanted)]
        lines = in_order_of(wanted, lines, leeway)
    for ours, theirs in zip_longest(wanted, lines):
        if ours is None and not theirs:
            continue  # the line after this empty one says more
        if ours is None or theirs is None or not is_same_line(ours, theirs, leeway):
            return ours, theirs
    return None


def is_same_line(ours: str, theirs: str, leeway: Leeway) -> bool:
    return ours == theirs or template(ours, leeway).fits(theirs)


def in_order_of(wanted: list[str], lines: list[str], leeway: Leeway) -> list[str]:
    """The lines that are not empty, each in the place of the wanted one that it fits."""
    spare, placed = Counter(filter(None, lines)), dict[int, str]()
    for index, line in enumerate(wanted):
        if spare[line]:
            spare[line] -= 1
            placed[index] = line
    # Sorted alike, a line most often fits the first one that is left.
    others = sorted(spare.elements(), key=sort_key, reverse=True)
    for index in sorted(set(range(len(wanted))) - placed.keys(), key=lambda i: sort_key(wanted[i])):
        fits = template(wanted[index], leeway).fits
        at = next((at for at in reversed(range(len(others))) if fits(others[at])), None)
        if at is None:
            return wanted[:index] + others[-1:]
        placed[index] = others.pop(at)
    return [placed[index] for index in range(len(wanted))] + others
