"""Finds what a program says to the person who types its input, which is no part of its answer."""

import re
from dataclasses import replace

from graders.compare.letters import composed
from graders.sandbox.replies import Outcome

WORD = re.compile(r"[^\W\d_]+|\?")
ASKING = re.compile(r"[:?>]\s*\Z|[^\n]\Z")  # a line that ends in such a sign, or is left open
has_digit = re.compile("[0-9]").search


def words(text: str) -> frozenset[str]:
    """A line of signs alone, such as an underline, counts as one word."""
    signs = ["".join(line.split()) for line in text.splitlines() if not re.search(r"\w", line)]
    return frozenset([*WORD.findall(composed(text).casefold()), *filter(None, signs)])


def as_if_printed(outcome: Outcome, wanted: frozenset[str]) -> Outcome:
    """To the person typing, `input("Try again")` says what `print("Try again")` does."""
    parts = [*outcome.parts]
    for index, prompt in outcome.prompts:
        for line in prompt.splitlines() if 0 <= index < len(parts) else ():
            if line.strip() and words(line) <= wanted:
                parts[index] += f"{line}\n"
    return replace(outcome, parts=tuple(parts))


def without_prompts(outcome: Outcome, wanted: frozenset[str]) -> str:
    """The output, less its prompts. A line of `wanted` words, the solution's, is never one.

    Any other line before the first read is. So is the last line before a later read if it asks or
    has the words of one, or if it has no number and the program asks by plain lines such as "Age".
    """
    if not outcome.parts:
        return outcome.output
    first, *later, rest = (part.splitlines(keepends=True) for part in outcome.parts)
    opening = {line for line in set(first) if not words(line) <= wanted}
    kept = [line for line in first if line not in opening and (line.strip() or not opening)]
    question = next((line for line in reversed(first) if line in opening), "")
    asks_plainly = question and not (outcome.prompts or ASKING.search(question))
    earlier = set(map(words, opening))  # "Number 2" follows "Number 1"
    for lines in later:
        last = "".join(lines[-1:])
        is_prompt = (
            ASKING.search(last) or words(last) in earlier or (asks_plainly and not has_digit(last))
        )
        kept += lines[:-1] if is_prompt and not words(last) <= wanted else lines
    return "".join(kept + rest)
