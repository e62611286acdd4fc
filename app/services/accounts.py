"""How people prove who they are: personal codes, API tokens and one-time links."""

import secrets
from datetime import timedelta

from flask import current_app
from itsdangerous import BadData, URLSafeTimedSerializer
from sqlalchemy import delete, select

from app.models import Instructor, Learner, SignInLink
from app.models.base import now
from app.services import codes
from app.site import db

SIGN_IN_LIFETIME = timedelta(days=30)
LINK_LIFETIME = timedelta(days=1)


def learner_with_code(typed: str) -> Learner | None:
    return db.scalar(select(Learner).filter_by(code_hash=codes.code_hash(typed)))


def with_identity(identity: str) -> Learner | Instructor | None:
    """The person whose get_id() this still is."""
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


def first_instructor() -> Instructor:
    return db.scalars(select(Instructor).order_by(Instructor.id).limit(1)).one()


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
