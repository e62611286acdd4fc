"""Whether a program printed what it should. Numbers within the text are compared as numbers."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import zip_longest

from graders.compare.values import close

# Not 007: leading zeros are a matter of format, and so they are text.
NUMBER = r"(?:(?<![\w.)])[-+−])?(?<![0-9])(?:0|[1-9][0-9]*+)(?![0-9])%s(?:[eE][-+]?[0-9]++)?"
WITH_POINT = NUMBER % r"(?:\.[0-9]++)?"
WITH_COMMA = NUMBER % r"(?:[.,][0-9]++)?"
IS_NUMBER = re.compile(WITH_POINT).fullmatch
NUMPY_SCALAR = re.compile(r"np\.(?:float|int)\d\d\(([^()]{1,40})\)")


@dataclass(frozen=True)
class Leeway:
    spacing: bool = False
    case: bool = False
    synonyms: tuple[tuple[str, ...], ...] = ()
    tolerance: float | None = None
    whole_for_decimal: bool = True  # whether 2 will do for 2.0
    exact: bool = False


@dataclass(frozen=True)
class Template:
    """Expected text, as words, signs and numbers."""

    tokens: tuple[str, ...]
    leeway: Leeway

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
        return self.holds(self.pattern.fullmatch(text))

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
    return Template(tuple(tokens), leeway)


def lines_of(output: str) -> list[str]:
    output = NUMPY_SCALAR.sub(r"\1", unicodedata.normalize("NFC", output))
    return [line.rstrip() for line in output.rstrip().splitlines()]


def difference(expected: str, actual: str, leeway: Leeway) -> tuple[str, str] | None:
    """The first line that is not as it should be, and what stands in its place."""
    for ours, theirs in zip_longest(lines_of(expected), lines_of(actual), fillvalue=""):
        if ours != theirs and not template(ours, leeway).fits(theirs):
            return ours, theirs
    return None


def loose_difference(expected: str, actual: str, leeway: Leeway) -> tuple[str, str] | None:
    """Like `difference`, but other lines may come between, unless they contradict one."""
    wanted, may_matter = statements(expected, leeway)
    found = 0
    for line in filter(may_matter.match, lines_of(actual)):
        if found < len(wanted) and wanted[found].whole.fits(line):
            found += 1
        elif not any(statement.whole.fits(line) for statement in wanted):
            for statement in wanted:
                if statement.is_subject_of(line):
                    return statement.text, line
    return (wanted[found].text, "") if found < len(wanted) else None


@dataclass(frozen=True)
class Statement:
    """An expected line. Its subject is the start that sets it apart, as in "size 2:" or "sum ="."""

    text: str
    whole: Template
    subject: Template

    def is_subject_of(self, line: str) -> bool:
        match = self.subject.pattern.match(line)
        if not (match and self.subject.holds(match)):
            return False
        # A line with more numbers, or a heading with none, speaks of something else.
        numbers = len(re.findall(WITH_COMMA, line))
        return min(1, len(self.whole.numbers)) <= numbers <= len(self.whole.numbers)


@lru_cache(maxsize=256)
def statements(expected: str, leeway: Leeway) -> tuple[list[Statement], re.Pattern[str]]:
    """The expected lines, and a pattern that quickly rules out most others."""
    lines = [(line, template(line, leeway)) for line in lines_of(expected) if line]
    ordered = sorted({whole.tokens for _, whole in lines})
    neighbours = {tokens: ordered[max(i - 1, 0) : i + 2] for i, tokens in enumerate(ordered)}
    wanted = [
        Statement(line, whole, Template(subject(whole.tokens, neighbours[whole.tokens]), leeway))
        for line, whole in lines
    ]
    starts = dict.fromkeys(statement.subject.pattern.pattern for statement in wanted)
    return wanted, re.compile("|".join(starts), re.IGNORECASE)


def subject(tokens: tuple[str, ...], others: list[tuple[str, ...]]) -> tuple[str, ...]:
    numbers = [index for index, token in enumerate(tokens) if IS_NUMBER(token)]
    length = numbers[0] if numbers else len(tokens) - 1
    while length < len(tokens) and any(
        o != tokens and o[:length] == tokens[:length] for o in others
    ):
        length += 1
    if length == len(tokens) and numbers and numbers[-1] == length - 1:
        length -= 1  # the number at the end is what the line says, not what it is about
    while length < len(tokens) and not (IS_NUMBER(tokens[length]) or tokens[length].isalnum()):
        length += 1
    return tokens[:length]
