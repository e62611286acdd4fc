"""The JSON API for learners, signed in by bearer token."""

from http import HTTPStatus
from typing import Any, TypeVar

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from pydantic import BaseModel, ValidationError

from app.access import current_learner, public
from app.api.tasks import describe
from app.errors import RefusalError
from app.language import language
from app.models import Attempt
from app.security import csrf, refuse_wrong_code
from app.services import accounts, attempts, scores
from app.services.tasks import open_task, open_tasks

bp = Blueprint("api", __name__)
csrf.exempt(bp)

Body = TypeVar("Body", bound=BaseModel)


class Login(BaseModel):
    code: str


@bp.get("/healthz")
@public
def health() -> ResponseReturnValue:
    return {"status": "ok"}


@bp.post("/api/login")
@public
def login() -> ResponseReturnValue:
    learner = accounts.learner_with_code(_read(Login).code)
    if learner is None:
        refuse_wrong_code(_("Nobody has this personal code."))
    return {"token": accounts.issue_token(learner)}


@bp.get("/api/tasks")
def list_tasks() -> ResponseReturnValue:
    learner = current_learner()
    values = {task_id: score.value for task_id, score in scores.of_learner(learner).items()}
    return [
        {"id": task.id, "kind": task.kind, "score": values.get(task.id)}
        for task in open_tasks(learner).values()
    ]


@bp.get("/api/tasks/<lesson>/<name>")
def show_task(lesson: str, name: str) -> ResponseReturnValue:
    learner = current_learner()
    return describe(open_task(learner, f"{lesson}/{name}"), learner)


@bp.post("/api/tasks/<lesson>/<name>/attempts")
def submit(lesson: str, name: str) -> ResponseReturnValue:
    learner = current_learner()
    task = open_task(learner, f"{lesson}/{name}")
    return _report(attempts.submit(learner, task, _read(attempts.Submission)))


@bp.get("/api/attempts/<int:attempt_id>")
def show_attempt(attempt_id: int) -> ResponseReturnValue:
    return _report(attempts.own_attempt(current_learner(), attempt_id))


def _report(attempt: Attempt) -> tuple[dict[str, Any], HTTPStatus]:
    reply: dict[str, Any] = {"id": attempt.id, "state": attempt.state}
    if verdict := attempts.feedback(attempt):
        reply |= {"state": "awaiting-marking"} if verdict.awaits_marking else {}
        return reply | verdict.report(language()), HTTPStatus.OK
    if attempt.state == "fault":
        return reply | {"error": attempts.fault_message()}, HTTPStatus.SERVICE_UNAVAILABLE
    return reply, HTTPStatus.ACCEPTED


def _read(body: type[Body]) -> Body:
    try:
        return body.model_validate_json(request.get_data())
    except ValidationError as error:
        if field := error.errors()[0]["loc"]:
            raise RefusalError(_("The field “%(name)s” must hold text.", name=field[0])) from None
        raise RefusalError(_("The body must be a JSON object.")) from None
