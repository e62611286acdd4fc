"""How people prove who they are: personal codes, API tokens and one-time links."""

import secrets
from datetime import timedelta
from http import HTTPStatus

from flask import current_app
from flask_babel import gettext as _
from itsdangerous import BadData, URLSafeTimedSerializer
from sqlalchemy import delete, select

from app.errors import RefusalError
from app.models import Instructor, Learner, SignInLink
from app.models.base import now
from app.models.people import random_seed
from app.services import validation
from app.services.people import codes
from app.site import db

SIGN_IN_LIFETIME = timedelta(days=30)
LINK_LIFETIME = timedelta(days=1)


def learner_with_code(typed: str) -> Learner | None:
    return db.scalar(select(Learner).filter_by(code_hash=codes.code_hash(typed)))


def new_codes(learners: list[Learner]) -> list[tuple[Learner, str]]:
    """Give each learner a new personal code. This revokes the old code and ends its sessions."""
    issued = [(learner, codes.new_personal_code()) for learner in learners]
    for learner, code in issued:
        learner.code_hash, learner.stamp = codes.code_hash(code), random_seed()
    db.commit()
    return issued


def with_identity(identity: str) -> Learner | Instructor | None:
    """The person with this get_id(), or None if they are gone or have a new stamp."""
    role, number, _stamp = identity.split(":")
    person = db.get(Learner, int(number)) if role == "learner" else db.get(Instructor, int(number))
    return person if person and person.get_id() == identity else None


def issue_token(learner: Learner) -> str:
    return _tokens().dumps(learner.get_id())


def with_token(token: str) -> Learner | Instructor | None:
    try:
        return with_identity(_tokens().loads(token, int(SIGN_IN_LIFETIME.total_seconds())))
    except BadData:
        return None


def _tokens() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt="api token")


def instructors() -> list[Instructor]:
    return list(db.scalars(select(Instructor).filter_by(active=True).order_by(Instructor.id)))


def first_instructor() -> Instructor:
    return instructors()[0]


def name_instructor(instructor: Instructor, typed: str) -> Instructor:
    """Rename an instructor or add a new one. Names are unique, since the audit log shows them."""
    name = validation.name(typed)
    if any(one.name.casefold() == name.casefold() for one in instructors() if one != instructor):
        raise RefusalError(_("Another instructor has this name."), HTTPStatus.CONFLICT)
    instructor.name = name
    db.add(instructor)
    db.commit()
    return instructor


def sign_out_everywhere(instructor: Instructor) -> None:
    instructor.stamp = random_seed()
    db.execute(delete(SignInLink).filter_by(instructor_id=instructor.id))
    db.commit()


def remove_instructor(instructor: Instructor, by: Instructor) -> None:
    if instructor is by:  # so that at least one instructor remains
        raise RefusalError(_("Only a colleague can remove you."), HTTPStatus.CONFLICT)
    instructor.active = False
    sign_out_everywhere(instructor)


def issue_link(instructor: Instructor) -> str:
    """The token of a link that signs this instructor in once. Their earlier links stop working."""
    token = secrets.token_urlsafe(18)
    db.execute(delete(SignInLink).filter_by(instructor_id=instructor.id))
    db.add(
        SignInLink(
            token_hash=codes.keyed_hash(f"link:{token}"),
            instructor_id=instructor.id,
            expires_at=now() + LINK_LIFETIME,
        )
    )
    db.commit()
    return token


def redeem_link(token: str) -> Instructor | None:
    instructor_id = db.scalar(
        delete(SignInLink)
        .filter_by(token_hash=codes.keyed_hash(f"link:{token}"))
        .where(SignInLink.expires_at > now())
        .returning(SignInLink.instructor_id)
    )
    db.commit()
    return db.get(Instructor, instructor_id) if instructor_id else None
