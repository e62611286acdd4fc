"""Limits on what a learner's page may send: how many runs, and which times of writing."""

from datetime import UTC, datetime
from http import HTTPStatus

from flask import abort, request

from app.web.access import current_learner
from app.web.security import limiter

RUNS = "30/minute"  # for each learner: Run, edited listings and traces together
MODELS = "60/minute"
YEAR_3000 = 32_503_680_000


def _learner_key() -> str:
    return str(current_learner().id)


run_limit = limiter.shared_limit(RUNS, scope="runs", key_func=_learner_key)
# Drawn without being asked for, so they must not use up the runs.
model_limit = limiter.limit(MODELS, key_func=_learner_key)


def written_at() -> datetime:
    """When the draft in this request was typed."""
    seconds = request.form.get("written", 0.0, type=float)
    if not 0 < seconds < YEAR_3000:
        abort(HTTPStatus.BAD_REQUEST)
    return datetime.fromtimestamp(seconds, UTC)
