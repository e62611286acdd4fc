"""What a learner may see of a task: never a key, an explanation or a check."""

from typing import Any

from app.services.learning.permissions import Permissions
from app.site import site
from app.translations.formats import localised
from exercises.model import Task
from graders.kinds.choice import Choice
from graders.kinds.fill_in import FillIn
from graders.kinds.find_bug import FindBug
from graders.kinds.gaps import Gap, Gaps
from graders.kinds.matching import Matching
from graders.kinds.predict import Predict
from graders.question import Question


def outline(task: Task, may: Permissions) -> dict[str, Any]:
    score = may.known_score(task)
    return {"id": task.id, "kind": task.kind, "score": score.value if score else None}


def describe(task: Task, may: Permissions) -> dict[str, Any]:
    terms = may.terms(task.id)
    due_at = terms and (terms.ends_at if terms.assignment.is_test else terms.due_at)
    return {
        **outline(task, may),
        "worth": may.worth(task),
        "due": due_at and due_at.isoformat(),
        "title": localised(task.title),
        "statement": localised(task.statement),
        "starter": localised(task.starter),
        **_material(task.question, may.learner.variant(task.id)),
    }


def _material(question: Question, variant: int) -> dict[str, Any]:
    """What one needs of it to answer."""
    match question:
        case FillIn() | FindBug():
            return {"listing": question.listing}
        case Predict():
            return {"listing": question.listing_for(site.sandbox, variant)}
        case Choice():
            options = [{"id": o.id, "text": localised(o.text)} for o in question.shuffled(variant)]
            return {"options": options, "several": question.several}
        case Gaps():
            gaps = [_gap(gap, variant) for gap in question.gaps]
            return {"text": localised(question.text), "gaps": gaps}
        case Matching():
            return {"gaps": [_gap(gap, variant) for gap in question.gaps]}
    return {}


def _gap(gap: Gap, variant: int) -> dict[str, Any]:
    return {"title": localised(gap.title), **_material(gap.question, variant)}
