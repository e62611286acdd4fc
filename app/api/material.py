"""What one needs of a question to answer it: never a key, an explanation or a check."""

from typing import Any

from app.language import localised
from app.site import site
from graders.kinds.choice import Choice
from graders.kinds.fill_in import FillIn
from graders.kinds.find_bug import FindBug
from graders.kinds.gaps import Gap, Gaps
from graders.kinds.matching import Matching
from graders.kinds.predict import Predict
from graders.question import Question


def material(question: Question, variant: int) -> dict[str, Any]:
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
    return {"title": localised(gap.title), **material(gap.question, variant)}
