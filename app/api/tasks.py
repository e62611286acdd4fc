"""What a learner may see of a task: never a key, an explanation or a check."""

from typing import Any

from app.api.material import material
from app.language import localised
from app.models import Learner
from app.services import scores, tasks
from exercises.model import Task


def describe(task: Task, learner: Learner) -> dict[str, Any]:
    score = scores.of_learner(learner).get(task.id)
    return {
        "id": task.id,
        "kind": task.kind,
        "score": score.value if score else None,
        "worth": scores.worth(task, score.tries if score else 0),
        "title": localised(task.title),
        "statement": localised(task.statement),
        "starter": localised(task.starter),
        **material(task.question, tasks.variant(learner, task)),
    }
