"""What all of the learner's views and templates share."""

import logging
import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from flask import Response, abort, request, send_file
from markupsafe import Markup

from app.web.access import current_learner
from app.web.language import localised
from app.web.security import limiter
from exercises import markup
from exercises.model import Task
from graders.question import BrokenTaskError
from graders.sandbox.backend import SandboxError
from graders.text import Text

RUNS = "30/minute"  # for each learner: Run, edited listings and traces together
MODELS = "60/minute"
YEAR_3000 = 32_503_680_000

Result = TypeVar("Result")
log = logging.getLogger(__name__)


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


def folder_url(path: str) -> str:
    audience = "/teach" if "teach" in request.blueprints else ""
    return f"{request.script_root}{audience}/files/{quote(path)}"


def send_image(path: Path) -> Response:
    response = send_file(path)
    # Opened by itself, an SVG is a page, and a course must not bring scripts.
    response.headers["Content-Security-Policy"] = (
        "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    )
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def if_it_runs(work: Callable[..., Result], *arguments: object) -> Result | None:
    """One figure or task whose code cannot run must not take the whole lesson with it."""
    try:
        return work(*arguments)
    except (SandboxError, BrokenTaskError) as error:
        log.error("Cannot show a part of a lesson: %s", error)
        return None


def anchor(task: Task) -> str:
    return "task-" + re.sub(r"\s", "_", task.folder.name)


def prose(text: Text | str, folder: str, inline: bool = False) -> Markup:
    """An author's Markdown, whose images are in the folder of this lesson or task."""
    render = markup.to_inline_html if inline else markup.to_html
    return Markup(render(text if isinstance(text, str) else localised(text), folder_url(folder)))


def around_gaps(text: Text, folder: str) -> list[Markup]:
    return [Markup(html) for html in markup.around_gaps(localised(text), folder_url(folder))]


@lru_cache(maxsize=128)
def python(source: str) -> Markup:
    return Markup(markup.highlight(source).rstrip("\n"))
