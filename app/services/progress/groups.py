"""Learners who went wrong in the same way."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlalchemy import select

from app.models import Attempt, Learner
from app.site import db
from exercises.model import Task
from graders.verdict import fingerprint


@dataclass(eq=False)
class Group:
    task: Task
    named: bool  # True for a known mistake of the task, False for answers that only behave alike
    name: str  # of the mistake or the behaviour
    learners: dict[int, Learner] = field(default_factory=dict)
    sample_id: int = 0  # the latest attempt, shown as the group's example
    sample: Attempt | None = None  # once load_samples has fetched it

    @property
    def key(self) -> str:
        """An id for the group that stays the same when the page refreshes."""
        return fingerprint((self.task.id, self.named, self.name))


class Groups:
    def __init__(self) -> None:
        self._found: dict[tuple[str, bool, str], Group] = {}

    def add(
        self, learner: Learner, task: Task, attempt_id: int, mistake: str | None, behaviour: str
    ) -> Group:
        key = task.id, bool(mistake), mistake or behaviour
        group = self._found.get(key) or self._found.setdefault(key, Group(task, *key[1:]))
        group.learners[learner.id] = learner
        group.sample_id = max(group.sample_id, attempt_id)
        return group

    def largest_first(self) -> list[Group]:
        """Ties go by name, so that a page which keeps refreshing does not keep shuffling."""
        found = self._found
        order = sorted(found, key=lambda key: (-len(found[key].learners), not key[1], key))
        return [found[key] for key in order]


def load_samples(groups: Iterable[Group]) -> None:
    """Answers and verdicts are large, so they are fetched only for the groups that are shown."""
    wanted = {group.sample_id: group for group in groups}
    for attempt in db.scalars(select(Attempt).where(Attempt.id.in_(wanted))):
        wanted[attempt.id].sample = attempt
