"""Multiple choice, with one right option or several."""

import hashlib
import random
import re
from dataclasses import dataclass, field
from functools import cached_property

from graders.messages import say
from graders.sandbox.backend import Sandbox
from graders.text import Text
from graders.verdict import ALMOST, CheckResult, Verdict


@dataclass(frozen=True)
class Option:
    text: Text
    explanation: Text = field(default_factory=dict)
    right: bool = False
    weight: float | None = None  # the share of the score that choosing it adds or takes away

    @cached_property
    def id(self) -> str:
        """Made from the text, as a position would show where the author put the right one."""
        return hashlib.sha256(ascii(sorted(self.text.items())).encode()).hexdigest()[:8]


@dataclass(frozen=True, eq=False)
class Choice:
    options: tuple[Option, ...]
    several: bool = False
    shuffle: bool = True

    guessable = True

    def shuffled(self, variant: int) -> list[Option]:
        if not self.shuffle:
            return list(self.options)
        by_id = sorted(self.options, key=lambda option: option.id)
        return random.Random(variant).sample(by_id, len(by_id))

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        right = [option.id for option in self.options if option.right]
        return ",".join(right if self.several else right[:1])

    def chosen(self, answer: str) -> list[Option]:
        """The options named by id, or by their text on a line each. None, if one is unknown."""
        names = {text.strip(): o for o in self.options for text in (*o.text.values(), o.id)}
        parts = [line.strip() for line in answer.splitlines() if line.strip()]
        if not all(part in names for part in parts):
            parts = re.findall(r"[^\s,]+", answer)
        if not all(part in names for part in parts):
            return []
        return [option for option in self.options if any(names[part] is option for part in parts)]

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        chosen = self.chosen(answer)
        if not chosen or (len(chosen) > 1 and not self.several):
            return Verdict.unreadable(say("choose-some" if self.several else "choose-one"))
        checks = [CheckResult(option.text, option.right, option.explanation) for option in chosen]
        if self.several and any(option.right and option not in chosen for option in self.options):
            checks.append(CheckResult(say("complete"), False, say("incomplete")))
        score = 1.0
        if not all(check.passed for check in checks):
            score = min(max(sum(map(self.weight, chosen)), 0.0), ALMOST)
        return Verdict(score, tuple(checks), behaviour=",".join(sorted(o.id for o in chosen)))

    def weight(self, option: Option) -> float:
        """By default the wrong options cancel the right ones, so ticking all earns nothing."""
        if option.weight is not None:
            return option.weight
        share = 1 / sum(other.right == option.right for other in self.options)
        return share if option.right else -share
