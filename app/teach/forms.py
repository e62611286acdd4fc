"""How the instructor's forms are answered."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import IO, Any

from flask import flash, redirect, send_file, url_for
from werkzeug import Response

from app.errors import RefusalError


@contextmanager
def showing_refusals() -> Iterator[None]:
    """Catch a RefusalError, and flash its message on the next page."""
    try:
        yield
    except RefusalError as refusal:
        flash(str(refusal), "bad")


def back_to(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), HTTPStatus.SEE_OTHER)


def download(content: bytes | IO[bytes], name: str) -> Response:
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    response = send_file(file, download_name=re.sub(r"[^\w.]+", "-", name), as_attachment=True)
    response.headers["Cache-Control"] = "no-store"
    return response
