"""Who chose which option."""

from dataclasses import dataclass, field

from app.models import Learner
from exercises.model import Task
from graders.kinds.choice import Choice, Option
from graders.kinds.gaps import Gaps
from graders.kinds.matching import Matching
from graders.text import Text


@dataclass
class Pick:
    option: Option
    first: dict[int, Learner] = field(default_factory=dict)  # who chose it on their first try
    later: dict[int, Learner] = field(default_factory=dict)


class Poll:
    """The options of a multiple-choice task, or of one gap or item."""

    def __init__(self, choice: Choice, title: Text, line: int | None = None) -> None:
        self.choice, self.title, self.line = choice, title, line
        # Not in the author's order, which may give the right one away.
        self.picks = {option.id: Pick(option) for option in choice.shuffled(0)}

    def count(self, learner: Learner, answer: str, first: bool) -> None:
        if self.line is not None:
            answer = "".join(answer.split("\n")[self.line : self.line + 1])
        for option in self.choice.chosen(answer):
            pick = self.picks[option.id]
            if learner.id not in pick.first:
                (pick.first if first else pick.later)[learner.id] = learner


def polls_of(task: Task) -> list[Poll]:
    if isinstance(task.question, Choice):
        return [Poll(task.question, {})]
    gaps = task.question.gaps if isinstance(task.question, Gaps | Matching) else ()
    return [
        Poll(gap.question, gap.title, line)
        for line, gap in enumerate(gaps)
        if isinstance(gap.question, Choice)
    ]
