"""Give each item its match. The answer has a line for each item."""

from dataclasses import dataclass
from functools import cached_property

from graders.kinds.choice import Choice, Option
from graders.kinds.gaps import Gap, grade_lines
from graders.sandbox.backend import Sandbox
from graders.text import Text
from graders.verdict import Verdict


@dataclass(frozen=True, eq=False)
class Matching:
    pairs: tuple[tuple[Text, Text], ...]  # an item and its match; items may share a match
    extra: tuple[Text, ...] = ()  # offered too, but the match of no item

    guessable = True

    @cached_property
    def gaps(self) -> list[Gap]:
        texts = [*(match for _, match in self.pairs), *self.extra]
        offered = {Option(text).id: text for text in texts}.values()
        return [
            Gap(item, Choice(tuple(Option(text, right=text == match) for text in offered)))
            for item, match in self.pairs
        ]

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        return "\n".join(Option(match).id for _, match in self.pairs)

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        return grade_lines(self.gaps, answer, sandbox)
