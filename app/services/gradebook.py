"""Scores as a file."""

import csv
import io

from app.models import Classroom
from app.services import classes, scores
from app.site import site


def as_csv(classroom: Classroom) -> bytes:
    """A task that was not attempted is left empty."""
    tasks, earned = list(site.course.tasks), scores.of_class(classroom)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", *tasks])
    for learner in classes.learners(classroom):
        row = earned[learner.id]
        cells = [f"{row[task].value:.4g}" if task in row else "" for task in tasks]
        writer.writerow([as_text(learner.name), *cells])
    return text.getvalue().encode()


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking it for a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
