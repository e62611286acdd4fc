"""A class's scores as a table of learners by tasks, filtered and sorted."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from app.models import Classroom, Learner
from app.services.people import classes
from app.services.scoring.scores import Scores
from app.services.scoring.sheets import Sheet, Total


@dataclass(slots=True)
class Row:
    learner: Learner
    scores: Sheet
    total: Total


FILTERS: dict[str, Callable[[Row], bool]] = {
    "unsolved": lambda row: not all(score.solved for score in row.scores.values()),
    "behind": lambda row: (row.total.value or 0) < 0.5,
    "untried": lambda row: not row.scores,
}


def rows(classroom: Classroom, earned: Scores, task_ids: list[str]) -> list[Row]:
    """A row for each learner, sorted by name."""
    learners = classes.learners(classroom)
    return [Row(one, earned[one.id], earned[one.id].total(task_ids)) for one in learners]


def arrange(rows: list[Row], search: str, only: str, sort: str, descending: bool) -> list[Row]:
    """`sort` is "name", "total" or a task's id. Rows without a score there come last either way."""
    words, admits = _folded(search).split(), FILTERS.get(only, lambda _row: True)
    rows = [r for r in rows if admits(r) and all(word in _folded(r.learner.name) for word in words)]
    if sort == "name":
        return rows[::-1] if descending else rows
    if sort == "total":
        return sorted(rows, key=lambda row: row.total.value or 0, reverse=descending)
    scored = [row for row in rows if sort in row.scores]
    scored.sort(key=lambda row: row.scores[sort].value, reverse=descending)
    return scored + [row for row in rows if sort not in row.scores]


def _folded(text: str) -> str:
    """Remove case and accents, so that "zoe weiss" finds Zoë Weiß."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
