"""Whether a program printed the expected lines among others, none of which contradicts one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from graders.compare.printed import (
    IS_NUMBER,
    WITH_COMMA,
    Difference,
    Leeway,
    Template,
    is_same_line,
    lines_of,
    read_number,
    template,
)
from graders.compare.sets import sort_key

Numbers = tuple[float, ...]


def loose_difference(expected: str, actual: str, leeway: Leeway) -> Difference | None:
    wanted, seen = expected_lines(expected, leeway), set()
    missing, lines = [*wanted.lines], [*filter(wanted.may_matter, lines_of(actual))]
    if leeway.any_order:  # sorted alike, a line most often fits the first one that is missing
        missing, lines = sorted(missing, key=sort_key), sorted(lines, key=sort_key)
    missing.reverse()
    for line in lines:
        due = range(len(missing)) if leeway.any_order else range(len(missing))[-1:]
        at = next((at for at in reversed(due) if is_same_line(missing[at], line, leeway)), None)
        if at is not None:
            del missing[at]
        elif line not in seen:
            seen.add(line)
            if contradicted := wanted.contradicted_by(line):
                return contradicted, line
    return (missing[-1], None) if missing else None


class ExpectedLines:
    """Each has a subject: the start that sets it apart, as in "size 2:" or "sum ="."""

    def __init__(self, output: str, leeway: Leeway) -> None:
        self.lines = [*filter(None, lines_of(output))]
        self.templates = {line: template(line, leeway) for line in self.lines}
        ordered = sorted({whole.tokens for whole in self.templates.values()})
        neighbours = {tokens: ordered[max(i - 1, 0) : i + 2] for i, tokens in enumerate(ordered)}
        # By the pattern of a subject and then by its numbers, so that no line is tried on them all.
        self.subjects: dict[re.Pattern[str], dict[Numbers, list[Template]]] = {}
        for whole in self.templates.values():
            start = Template(subject(whole.tokens, neighbours[whole.tokens]), leeway)
            by_numbers = self.subjects.setdefault(start.pattern, {})
            by_numbers.setdefault(rounded(start.numbers), []).append(whole)
        starts = "|".join(pattern.pattern for pattern in self.subjects)
        self.may_matter = re.compile(starts, re.IGNORECASE).match
        firsts = (whole.part(whole.tokens[0]) for whole in self.templates.values())
        self.first_words = "|".join(dict.fromkeys(firsts)) or "$^"

    def contradicted_by(self, line: str) -> str | None:
        """The expected line on the same subject, unless this one is expected too."""
        if line in self.templates:
            return None
        numbers = len(re.findall(WITH_COMMA, line))
        about = [
            whole
            for pattern, by_numbers in self.subjects.items()
            if (match := pattern.match(line))
            for whole in by_numbers.get(rounded(match.groups()), ())
            # A line with more numbers, or a heading with none, speaks of something else.
            if min(1, len(whole.numbers)) <= numbers <= len(whole.numbers)
        ]
        if not about or any(whole.fits(line) for whole in chain(about, self.templates.values())):
            return None
        return about[0].text


expected_lines = lru_cache(maxsize=256)(ExpectedLines)


def rounded(numbers: Iterable[str]) -> Numbers:
    return tuple(n if isinstance(n, int) else float(f"{n:.8g}") for n in map(read_number, numbers))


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
