"""Free text, which a person marks."""

from dataclasses import dataclass, field

from graders.messages import say
from graders.question import Question
from graders.sandbox.backend import Sandbox
from graders.text import Text
from graders.verdict import CheckResult, Verdict


@dataclass(frozen=True, eq=False)
class Essay(Question):
    guide: Text = field(default_factory=dict)  # Markdown, for whoever marks and no one else
    outline: Text = field(default_factory=dict)  # what the answer box starts with

    marked_by_hand = True

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        """A placeholder. The guide must not serve as the key, since learners get to see keys."""
        return "…"

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        if answer.split() in ([], *(text.split() for text in self.outline.values())):
            return Verdict.unreadable(say("empty"))
        check = CheckResult(say("answer"), False, say("awaits-marking"))
        return Verdict(0.0, (check,), counts=False, awaits_marking=True)
