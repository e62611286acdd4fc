"""A text with gaps, each of which is a small question. The answer has a line for each gap."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from graders.messages import say
from graders.options import OptionList
from graders.question import Question
from graders.sandbox.backend import Sandbox
from graders.text import Text, pick
from graders.verdict import BEST_FAILING_SCORE, CheckResult, Verdict, fingerprint

MARK = re.compile(r"\{#([0-9]{1,9})\}")


@dataclass(frozen=True)
class Gap:
    title: Text
    question: Question
    points: float = 1

    def check(self, verdict: Verdict) -> CheckResult:
        remarks = [verdict.mistake.explanation] if verdict.mistake else []
        remarks += [check.message for check in verdict.checks]
        return CheckResult(self.title, verdict.passed, next(filter(None, remarks), {}))


class LineByLine(Question):
    """A question made of gaps, whose answer has a line for each."""

    gaps: Sequence[Gap]

    @property
    def guessable(self) -> bool:
        return any(gap.question.guessable for gap in self.gaps)

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        return "\n".join(gap.question.key(sandbox) for gap in self.gaps)

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        """A gap left empty earns nothing. One that cannot be read is asked for again."""
        gaps, lines = self.gaps, answer.rstrip().split("\n")
        if not answer.strip():
            return Verdict.unreadable(say("empty"))
        if len(lines) > len(gaps):
            return Verdict.unreadable(say("line-for-each", count=len(gaps)))
        blank = Verdict(0.0, (CheckResult(say("answer"), False, say("left-empty")),))
        verdicts = [
            gap.question.grade(line, sandbox) if line and line.strip() else blank
            for gap, line in zip_longest(gaps, lines)
        ]
        results = list(zip(gaps, verdicts, strict=True))
        if unread := tuple(gap.check(verdict) for gap, verdict in results if not verdict.counts):
            return Verdict(0.0, unread, counts=False)
        checks = tuple(gap.check(verdict) for gap, verdict in results)
        if all(check.passed for check in checks):
            return Verdict(1.0, checks)
        earned = sum(gap.points * verdict.score for gap, verdict in results)
        share = min(earned / sum(gap.points for gap in gaps), BEST_FAILING_SCORE) if earned else 0.0
        behaviour = fingerprint([verdict.passed or verdict.behaviour for verdict in verdicts])
        return Verdict(share, checks, behaviour=behaviour)

    def material(self, sandbox: Sandbox, variant: int, language: str) -> dict[str, Any]:
        gaps = [
            {
                "title": pick(gap.title, language),
                **gap.question.material(sandbox, variant, language),
            }
            for gap in self.gaps
        ]
        return {"gaps": gaps}

    def option_lists(self) -> list[OptionList]:
        return [
            replace(options, title=gap.title, line=line)
            for line, gap in enumerate(self.gaps)
            for options in gap.question.option_lists()
        ]

    def wrong_answers(self, sandbox: Sandbox, variant: int = 0) -> list[str]:
        lines = self.key(sandbox).split("\n")
        return [
            "\n".join([*lines[:index], wrong, *lines[index + 1 :]])
            for index, gap in enumerate(self.gaps)
            for wrong in gap.question.wrong_answers(sandbox)
        ]


@dataclass(frozen=True, eq=False)
class Gaps(LineByLine):
    text: Text  # Markdown, with {#1}, {#2} and so on for the gaps
    gaps: tuple[Gap, ...]

    def material(self, sandbox: Sandbox, variant: int, language: str) -> dict[str, Any]:
        return {"text": pick(self.text, language), **super().material(sandbox, variant, language)}
