"""Give each item its match. The answer has a line for each item."""

from dataclasses import dataclass
from functools import cached_property

from graders.kinds.choice import Choice
from graders.kinds.gaps import Gap, LineByLine
from graders.options import Option
from graders.text import Text


@dataclass(frozen=True, eq=False)
class Matching(LineByLine):
    pairs: tuple[tuple[Text, Text], ...]  # an item and its match; items may share a match
    extra: tuple[Text, ...] = ()  # offered too, but the match of no item

    @cached_property
    def gaps(self) -> list[Gap]:  # type: ignore[override]
        texts = [*(match for _, match in self.pairs), *self.extra]
        offered = {Option(text).id: text for text in texts}.values()
        return [
            Gap(item, Choice(tuple(Option(text, right=text == match) for text in offered)))
            for item, match in self.pairs
        ]
