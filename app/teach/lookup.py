"""From the numbers in an address to what they stand for."""

from flask import abort

from app.models import Classroom, Learner
from app.site import db


def class_or_404(class_id: int) -> Classroom:
    return db.get(Classroom, class_id) or abort(404)


def learner_or_404(learner_id: int) -> Learner:
    return db.get(Learner, learner_id) or abort(404)
