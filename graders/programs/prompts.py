"""Finds what a program says to the person who types its input, which is no part of its answer."""

import re

from graders.sandbox.replies import Outcome

ASKING = re.compile(r"[:?>]\s*$")


def letters(text: str) -> str:
    return "".join(re.findall(r"[^\W\d_]|\?", text.casefold()))


def without_prompts(outcome: Outcome, wanted: str) -> str:
    """The output, less what was printed to ask for input. `wanted` holds the solution's letters.

    Before the first input is read, any words may be a prompt. Later only the last line before a
    read may be, and it must look like one, unless the program has begun with one that does not.
    """
    if not outcome.parts:
        return outcome.output
    first, *later, rest = (part.splitlines(keepends=True) for part in outcome.parts)
    opening = [line for line in first if letters(line) not in wanted]
    asks_plainly = bool(opening) and not ASKING.search(opening[-1])
    kept = [line for line in first if letters(line) in wanted and (line.strip() or not opening)]
    for lines in later:
        last = "".join(lines[-1:])
        is_asking = ASKING.search(last) or (asks_plainly and not re.search("[0-9]", last))
        kept += lines[:-1] if is_asking and letters(last) not in wanted else lines
    return "".join(kept + rest)
