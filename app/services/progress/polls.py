"""Who chose which option."""

from dataclasses import dataclass, field

from app.models import Learner
from graders.options import Option, OptionList


@dataclass
class Pick:
    option: Option
    first: dict[int, Learner] = field(default_factory=dict)  # who chose it on their first try
    later: dict[int, Learner] = field(default_factory=dict)


class Poll:
    def __init__(self, options: OptionList) -> None:
        self.options, self.title = options, options.title
        # Not in the author's order, which may give the right one away.
        self.picks = {option.id: Pick(option) for option in options.shuffled(0)}

    def count(self, learner: Learner, answer: str, first: bool) -> None:
        for option in self.options.chosen(answer):
            pick = self.picks[option.id]
            if learner.id not in pick.first:
                (pick.first if first else pick.later)[learner.id] = learner
