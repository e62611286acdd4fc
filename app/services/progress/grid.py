"""A class's scores as a table of learners by tasks, filtered and sorted."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from app.models import Classroom, Learner
from app.services.people import classes
from app.services.scoring import scores
from app.services.scoring.scores import Score
from exercises.model import Task


@dataclass(slots=True)
class Row:
    learner: Learner
    scores: dict[str, Score]  # by task id, for the tasks that are shown
    total: float  # their mean, in which a task that was not attempted is a zero


@dataclass
class Column:
    task: Task
    tried: int
    solved: int
    tries: int


FILTERS: dict[str, Callable[[Row], bool]] = {
    "unsolved": lambda row: not all(score.solved for score in row.scores.values()),
    "behind": lambda row: row.total < 0.5,
    "untried": lambda row: not row.scores,
}


def rows(classroom: Classroom, tasks: list[Task]) -> list[Row]:
    """By name."""
    earned, found = scores.of_class(classroom, [task.id for task in tasks]), []
    for learner in classes.learners(classroom):
        theirs = earned[learner.id]
        shown = {task.id: theirs[task.id] for task in tasks if task.id in theirs}
        total = sum(score.value for score in shown.values()) / (len(tasks) or 1)
        found.append(Row(learner, shown, total))
    return found


def columns(rows: list[Row], tasks: Iterable[Task]) -> dict[str, Column]:
    found = {}
    for task in tasks:
        given = [score for row in rows if (score := row.scores.get(task.id)) and score.tries]
        solved, tries = sum(score.solved for score in given), sum(score.tries for score in given)
        found[task.id] = Column(task, len(given), solved, tries)
    return found


def arrange(rows: list[Row], search: str, only: str, sort: str, descending: bool) -> list[Row]:
    """`sort` is "name", "total" or a task's id. Rows without a score there come last either way."""
    words, admits = _plain(search).split(), FILTERS.get(only, lambda _row: True)
    rows = [r for r in rows if admits(r) and all(word in _plain(r.learner.name) for word in words)]
    if sort == "name":
        return rows[::-1] if descending else rows
    if sort == "total":
        return sorted(rows, key=lambda row: row.total, reverse=descending)
    scored = [row for row in rows if sort in row.scores]
    scored.sort(key=lambda row: row.scores[sort].value, reverse=descending)
    return scored + [row for row in rows if sort not in row.scores]


def _plain(text: str) -> str:
    """So that "zoe weiss" finds Zoë Weiß."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
