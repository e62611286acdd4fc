"""Cuts a flood of output down to what can matter, so that judging it stays cheap."""

import re
from dataclasses import replace

from graders.compare.letters import composed
from graders.compare.loose import expected_lines
from graders.programs.checks import Check
from graders.sandbox.replies import Outcome

SPARE = 10_000  # characters beyond twice the expected output
FOR_A_PROMPT = 100  # further characters for each line of input


def excerpt(actual: Outcome, expected: Outcome, check: Check, stdin: str) -> Outcome:
    room = SPARE + 2 * len(expected.output) + FOR_A_PROMPT * stdin.count("\n")
    if len(actual.output) <= room:
        return actual
    if check.loose:
        start = expected_lines(expected.output, check.leeway).first_words
        output = likely_lines(actual.output, start, room)
        return replace(actual, output=output, parts=(), prompts=())
    parts, left = [], room
    for part in actual.parts:
        parts.append(part[:left])
        left -= len(parts[-1])
    output = actual.output.lstrip("\n")
    # What is cut off is wrong, unless it is blank.
    rest = output[room:].lstrip()[:FOR_A_PROMPT]
    return replace(actual, output=output[:room] + rest, parts=tuple(parts))


def likely_lines(output: str, start: str, room: int) -> str:
    """The first lines that begin like an expected one, and the end of the output."""
    cut = output.find("\n", -room) % (len(output) + 1)
    body, end = "\n" + composed(output[:cut].strip("\n")), output[cut:]
    found, size = [], 0
    for line in re.finditer(rf"\n[^\S\n]*+(?:{start}).{{,{room}}}", body, re.IGNORECASE):
        found.append(line[0])
        if (size := size + len(line[0])) > room:
            break
    return "".join([*found, "\n…", end])
