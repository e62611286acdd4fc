"""Find the bug: pick a line and repair it. The repaired listing is run."""

import re
from dataclasses import dataclass

from graders.compare.typed import straighten
from graders.kinds.code import Code
from graders.messages import say
from graders.sandbox.backend import Sandbox
from graders.verdict import CheckResult, Verdict

ANSWER = re.compile(r"([0-9]{1,5})\s*:\s*(\S[^\r\n]*)")  # "4: total = 0"


def repair(listing: str, line: int, text: str) -> str:
    """The listing with one line replaced, indented as before."""
    lines = listing.split("\n")
    old = lines[line - 1]
    lines[line - 1] = old.removesuffix(old.lstrip()) + text.strip()
    return "\n".join(lines)


@dataclass(frozen=True, eq=False)
class FindBug:
    listing: str
    line: int
    code: Code  # its solution and mistakes are repaired listings

    guessable = True

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        repaired = self.code.solution.split("\n")[self.line - 1]
        return f"{self.line}: {repaired.strip()}"

    def read(self, answer: str) -> tuple[int, str] | None:
        """The line that it picks, and the listing with its repair."""
        match = ANSWER.fullmatch(straighten(answer))
        if not match or not 1 <= int(match[1]) <= len(self.listing.splitlines()):
            return None
        return int(match[1]), repair(self.listing, int(match[1]), match[2])

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        if not (picked := self.read(answer)):
            return Verdict.unreadable(say("line-and-repair"))
        line, program = picked
        verdict = self.code.grade(program, sandbox)
        # A repair that works is right, even on another line than the author's.
        if line != self.line and not verdict.passed:
            wrong_line = CheckResult(say("line"), False, say("other-line", line=line))
            return Verdict(0.0, (wrong_line,), behaviour=f"line {line}")
        checks = (CheckResult(say("line"), True), *verdict.checks)
        return Verdict(verdict.score, checks, verdict.mistake, verdict.behaviour)
