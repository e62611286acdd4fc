"""A course's prose, code and images, as the learner's and the instructor's pages show them."""

import logging
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from flask import Flask, Response, request, send_file
from markupsafe import Markup

from app.site import site
from app.translations.formats import localised
from exercises import markup
from exercises.model import Task
from graders.question import BrokenTaskError
from graders.sandbox.backend import SandboxError
from graders.text import Text

Result = TypeVar("Result")
log = logging.getLogger(__name__)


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
    """Call `work`. If its code cannot run, log that and return None, so the page still renders."""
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


def init_app(app: Flask) -> None:
    for function in (anchor, prose, around_gaps, python):
        app.add_template_filter(function)
    app.add_template_global(if_it_runs)
    app.add_template_global(lambda: site.sandbox, "sandbox")
