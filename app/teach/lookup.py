"""From the numbers in an address to what they stand for."""

from flask import abort

from app.models import Classroom, Learner
from app.models.people import BACKSTAGE
from app.site import db


def class_or_404(class_id: int) -> Classroom:
    """The room of the instructors' stand-ins is no class."""
    return (class_id != BACKSTAGE and db.get(Classroom, class_id)) or abort(404)


def learner_or_404(learner_id: int) -> Learner:
    learner = db.get(Learner, learner_id) or abort(404)
    class_or_404(learner.classroom_id)
    return learner
