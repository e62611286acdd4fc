"""Rate limits on running code, and the check of a draft's timestamp."""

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
# Pages request model figures automatically, so these must not count against RUNS.
model_limit = limiter.limit(MODELS, key_func=_learner_key)


def written_at() -> datetime:
    """When the draft in this request was typed."""
    seconds = request.form.get("written", 0.0, type=float)
    if not 0 < seconds < YEAR_3000:
        abort(HTTPStatus.BAD_REQUEST)
    return datetime.fromtimestamp(seconds, UTC)
