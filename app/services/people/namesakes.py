"""Telling apart the learners of a class who have the same name."""

from collections import defaultdict

from sqlalchemy import select

from app.models import Learner
from app.site import db


def told_apart(classroom_id: int) -> dict[int, str]:
    """Namesakes' names by learner id: with the school's ID if all have one, else with a number."""
    people = select(Learner.id, Learner.name, Learner.external_id).order_by(Learner.id)
    by_name = defaultdict(list)
    for person in db.execute(people.filter_by(classroom_id=classroom_id)):
        by_name[person.name.casefold()].append(person)
    names = {}
    for alike in (group for group in by_name.values() if len(group) > 1):
        with_ids = all(person.external_id for person in alike)
        for number, person in enumerate(alike, 1):
            names[person.id] = f"{person.name} ({person.external_id if with_ids else number})"
    return names
