"""A number, which must lie in a range."""

import math
import re
from dataclasses import dataclass, field

from graders.compare.typed import read_number
from graders.messages import say
from graders.question import Question
from graders.sandbox.backend import Sandbox
from graders.verdict import CheckResult, Mistake, Verdict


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


@dataclass(frozen=True, eq=False)
class Number(Question):
    right: tuple[Span, ...]
    mistakes: tuple[tuple[Span, Mistake], ...] = ()
    credit: dict[str, float] = field(default_factory=dict)  # for a mistake, by its name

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

    def wrong_answers(self, sandbox: Sandbox, variant: int = 0) -> list[str]:
        values = [(span.low + span.high) / 2 for span, _ in self.mistakes]
        values.append(10 * float(self.key(sandbox)) + 1)
        return [f"{value:.6g}" for value in values if math.isfinite(value)]
