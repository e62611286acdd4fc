"""A learner's scores and totals, as every page and export reads them. `scores` derives them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from app.models import Override
from app.services.scoring.pending import Awaited

TOTAL_DECIMALS = 2  # of a percentage; enough for any scale of grades


@dataclass(slots=True)
class Score:
    value: float = 0.0  # from 0 to 1
    tries: int = 0  # up to the first right one; in a test, all
    answered_right: bool = False  # though wrong tries or lateness may have lowered the value
    # How the value came about. The first three fields describe the try that decides the score.
    earned: float = 0.0  # before the penalty
    penalty: float = 0.0  # the share lost by being late
    arrived_at: datetime | None = None
    kept: bool = False  # the score is from before a regrade, which would have lowered it
    after_solution: bool = False  # a try came after the solution's release, and is ignored
    override: Override | None = None
    pending: bool = False  # an answer that awaits its score may still change it

    @property
    def solved(self) -> bool:
        return self.value == 1 if self.override else self.answered_right or self.earned == 1

    @property
    def graded(self) -> float:
        """The value that the score would have without an override."""
        return round(self.earned * (1 - self.penalty), 9)

    def consider(self, earned: float, penalty: float, arrived_at: datetime) -> bool:
        """Let this try decide the score if it is the best so far, and return whether it is."""
        value = round(earned * (1 - penalty), 9)
        if self.arrived_at and (value, earned) <= (self.value, self.earned):
            return False
        self.value, self.earned, self.penalty, self.arrived_at = value, earned, penalty, arrived_at
        return True


@dataclass(frozen=True, slots=True)
class Total:
    value: float | None  # from 0 to 1; None if none of its tasks has a score
    pending: bool  # an answer that awaits its score may still change it

    @property
    def final(self) -> float | None:
        return None if self.pending else self.value


class Sheet(dict[str, Score]):
    """One learner's scores by task id. A task with neither a try nor an override is missing."""

    def __init__(self) -> None:
        self.pending: dict[str, Awaited] = {}  # by task id; only if the score may change

    def total(self, task_ids: Collection[str]) -> Total:
        """The mean, in which a task that was not attempted counts as 0."""
        values = [self[task_id].value for task_id in task_ids if task_id in self]
        mean = round(sum(values) / len(task_ids), 9) if values else None
        return Total(mean, bool(self.pending) and not self.pending.keys().isdisjoint(task_ids))
