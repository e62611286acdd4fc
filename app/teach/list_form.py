"""The form that carries a class list, and the instructor's choices on how to read it."""

import base64
from dataclasses import replace

from flask import abort, request

from app.services.people.class_lists import columns, layouts, tables
from app.services.people.class_lists.layouts import Layout


def sources() -> dict[str, bytes]:
    """The file, as it was uploaded or as the preview sends it again, and what was pasted."""
    found = {}
    if file := request.files.get("file"):
        found["file"] = file.read(tables.MAX_BYTES + 1)
    elif carried := request.form.get("carried"):
        try:
            found["file"] = base64.b64decode(carried)
        except ValueError:
            abort(400)
    if (pasted := request.form.get("pasted", "")).strip() or not found:
        found["pasted"] = pasted.encode("utf-8-sig")
    return found


def carried(sources: dict[str, bytes]) -> str:
    return base64.b64encode(sources.get("file", b"")).decode()


def layout(source: str, data: bytes) -> Layout:
    """Choices hold for the sheet or separator that they were made for. Another is guessed anew."""
    form = request.form
    guessed = layouts.guess(data, form.get(f"{source}-reading", ""))
    if form.get(f"{source}-shown") != guessed.reading:
        return guessed
    kinds = {at: form.get(f"{source}-{at}", "") for at in range(tables.MAX_COLUMNS)}
    return replace(
        guessed,
        header=form.get(f"{source}-header", 0, type=int),
        kinds={at: kind for at, kind in kinds.items() if kind in columns.HEADINGS},
    )
