"""A number, which must lie in a range."""

import math
import re
from dataclasses import dataclass, field
from decimal import Decimal

from graders.compare.typed import straighten
from graders.messages import say
from graders.sandbox.backend import Sandbox
from graders.verdict import CheckResult, Mistake, Verdict

DIGITS = r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]{1,3})?"
NUMBER = re.compile(rf"([-+]?{DIGITS})(?:/({DIGITS}))?(%?)\.?", re.IGNORECASE)
GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
MAX_LENGTH = 100


@dataclass(frozen=True)
class Span:
    low: float
    high: float
    above: bool = False  # whether `low` itself is left out

    def __contains__(self, value: float) -> bool:
        # An end such as 3.13 + 0.005 is a hair off as a float.
        if math.isclose(value, self.low, rel_tol=1e-14):
            return not self.above
        return self.low < value < self.high or math.isclose(value, self.high, rel_tol=1e-14)


def read_number(answer: str) -> float | None:
    """Takes 0.5, 0,5, .5, 1/2, 50 % and 1.234,5. A lone mark is a decimal one."""
    text = re.sub(r"(?<![0-9])\s|\s(?![0-9])|\s(?=[0-9]{3}(?![0-9]))", "", straighten(answer)[:999])
    if (grouped := GROUPED.fullmatch(text)) and len(re.findall("[.,]", text)) > 1:
        text = text.replace(grouped[1], "")
    if len(text) > MAX_LENGTH or not (match := NUMBER.fullmatch(text)):
        return None
    top, bottom = (Decimal(part.replace(",", ".")) for part in (match[1], match[2] or "1"))
    return float(top / bottom / (100 if match[3] else 1)) if bottom else None


@dataclass(frozen=True, eq=False)
class Number:
    right: tuple[Span, ...]
    mistakes: tuple[tuple[Span, Mistake], ...] = ()
    credit: dict[str, float] = field(default_factory=dict)  # for a mistake, by its name

    guessable = False

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        """The roundest number near the middle of the range."""
        span = self.right[0]
        middle = (span.low + span.high) / 2
        if not math.isfinite(middle):
            middle = span.low + 1 if math.isfinite(span.low) else span.high
        rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
        near = Span((span.low + middle) / 2, (span.high + middle) / 2)
        return repr(next((n for n in rounded if n in near), middle)).removesuffix(".0")

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        value = read_number(answer)
        if value is None:
            return Verdict.unreadable(say("not-a-number"))
        if self.is_right(value):
            return Verdict(1.0, (CheckResult(say("answer"), True),))
        # Neither "50 %" for 50 nor "1,500" for 1500 is a wrong idea, so ask and do not mark.
        other = read_number(re.sub(r"%|(?<=[0-9])[.,](?=[0-9]{3}\s*$)", "", answer[:999]))
        if other is not None and self.is_right(other) and not answer.lstrip("-+ ").startswith("0"):
            return Verdict.unreadable(say("ambiguous-number", read=value))
        mistake = next((mistake for span, mistake in self.mistakes if value in span), None)
        result = CheckResult(say("answer"), False, say("other-number"))
        score = self.credit.get(mistake.name, 0.0) if mistake else 0.0
        return Verdict(score, (result,), mistake, f"{value:.10g}")

    def is_right(self, value: float) -> bool:
        return any(value in span for span in self.right)
