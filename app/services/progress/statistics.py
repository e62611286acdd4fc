"""How a class did on one task: who solved it, in how many tries, and what led them astray."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import literal, select, true

from app.models import Attempt, Classroom, Learner
from app.services.people import classes
from app.services.progress.groups import Group, Groups, load_samples
from app.services.progress.polls import Poll
from app.site import db
from exercises.model import Task

MOST_TRIES = 5  # the last column of the chart holds this many and more
SHOWN_GROUPS = 30


@dataclass
class Results:
    learners: list[Learner]
    tried: set[int]  # learner ids
    solved_on: dict[int, int]  # by learner id: the number of their first right try
    polls: list[Poll]
    groups: list[Group]  # of all who ever went wrong in that way
    further_groups: int

    @property
    def tries(self) -> list[int]:
        """How many solved it on the first try, the second, and so on."""
        counted = Counter(min(number, MOST_TRIES) for number in self.solved_on.values())
        return [counted[number] for number in range(1, MOST_TRIES + 1)]

    @property
    def unsolved(self) -> list[Learner]:
        trying = self.tried - self.solved_on.keys()
        return [learner for learner in self.learners if learner.id in trying]

    @property
    def untried(self) -> list[Learner]:
        return [learner for learner in self.learners if learner.id not in self.tried]


def of_task(classroom: Classroom, task: Task) -> Results:
    """In three queries. What a learner tries out after solving the task is left out."""
    learners, polls, groups = (
        classes.learners(classroom),
        [*map(Poll, task.question.option_lists())],
        Groups(),
    )
    answer = Attempt.answer if polls else literal("")
    query = (
        select(Attempt.learner_id, Attempt.id, Attempt.score, Attempt.mistake, Attempt.behaviour)
        .add_columns(answer)
        .where(Attempt.made_in(classroom.id), Attempt.task_id == task.id, Attempt.counts == true())
        .order_by(Attempt.learner_id, Attempt.id)
    )
    rows = db.connection().execute(query)
    tries = {learner_id: list(theirs) for learner_id, theirs in groupby(rows, lambda row: row[0])}
    # The options of a choice say it all, and one essay does not go wrong like another.
    grouped = not task.question.marked_by_hand and all(
        poll.options.line is not None for poll in polls
    )

    solved_on = {}
    for learner in learners:
        for number, row in enumerate(tries.get(learner.id, ()), 1):
            _, attempt_id, score, mistake, behaviour, typed = row
            for poll in polls:
                poll.count(learner, typed, first=number == 1)
            if score == 1:
                solved_on[learner.id] = number
                break
            if grouped:
                groups.add(learner, task, attempt_id, mistake, behaviour)
    found = groups.largest_first()
    shown = found[:SHOWN_GROUPS]
    load_samples(shown)
    return Results(learners, set(tries), solved_on, polls, shown, len(found) - len(shown))
