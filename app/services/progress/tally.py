"""Who in a class has solved a task, and in how many tries."""

from collections import Counter
from dataclasses import dataclass, field

from app.services.scoring.scores import Scores
from exercises.model import Task

MOST_TRIES = 5  # the last column of the chart holds this many and more


@dataclass
class Tally:
    task: Task
    solved: set[int] = field(default_factory=set)  # learner ids
    unsolved: set[int] = field(default_factory=set)  # the others who have a score or await one
    solved_on: dict[int, int] = field(default_factory=dict)  # by learner id: which try solved it

    @property
    def tried(self) -> set[int]:
        return self.solved | self.unsolved

    @property
    def histogram(self) -> list[int]:
        """How many solved it on the first try, the second, and so on."""
        counted = Counter(min(number, MOST_TRIES) for number in self.solved_on.values())
        return [counted[number] for number in range(1, MOST_TRIES + 1)]

    @property
    def mean_tries(self) -> float | None:
        return sum(self.solved_on.values()) / len(self.solved_on) if self.solved_on else None


def tally(task: Task, scores: Scores) -> Tally:
    found = Tally(task)
    for learner_id, sheet in scores.items():
        if (score := sheet.get(task.id)) and score.solved:
            found.solved.add(learner_id)
            if score.answered_right:
                found.solved_on[learner_id] = score.tries
        elif score or task.id in sheet.pending:
            found.unsolved.add(learner_id)
    return found
