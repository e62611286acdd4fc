"""A question's images become files beside its task.toml."""

import base64
import hashlib
from collections.abc import Mapping
from html import escape
from pathlib import PurePosixPath
from urllib.parse import unquote, unquote_to_bytes

from exercises.folder import IMAGE_SUFFIXES, MAX_FILE_SIZE
from exercises.importers.bank import Draft, Reason, UnfitError

ATTACHED = "@@PLUGINFILE@@"


def from_base64(text: str) -> bytes:
    try:
        data = base64.b64decode(text + "==")
    except ValueError as error:
        raise UnfitError("a file in it is damaged: its base64 cannot be read") from error
    if len(data) > MAX_FILE_SIZE:
        raise UnfitError("a file in it has more than %(limit)s bytes", limit=MAX_FILE_SIZE)
    return data


def image_tag(attributes: Mapping[str, str], attached: Mapping[str, str], draft: Draft) -> str:
    """`attached` holds files in base64, by path. Files are renamed, so no name can do harm."""
    source = attributes.get("src", "").strip()
    path = unquote(source.partition("?")[0]).removeprefix(ATTACHED)
    if source.lower().startswith("data:"):
        header, _, body = source.partition(",")
        suffix = "." + header.partition("/")[2].replace("+", ";").partition(";")[0].lower()
        data = from_base64(unquote(body)) if "base64" in header else unquote_to_bytes(body)
    else:
        suffix = PurePosixPath(path).suffix.lower()
        data = from_base64(attached.get(path, ""))
    label = attributes.get("alt", "")
    if data and suffix in IMAGE_SUFFIXES:
        name = hashlib.sha256(data).hexdigest()[:12] + suffix
        draft.files[name] = data
        width = attributes.get("width", "")
        size = f' width="{width}"' if width.isdecimal() else ""
        return f'<img src="{name}" alt="{escape(" ".join(label.split()))}"{size}>'
    if source.lower().startswith(("http://", "https://")):
        draft.notes.append(
            Reason("the image %(text)s is on another site, so it became a link", text=source[:200])
        )
        return f'<a href="{escape("".join(source.split()))}">🖼</a>'
    name = path[:60].lstrip("/")
    if data:
        draft.notes.append(
            Reason("the image %(name)s is of a type that browsers may not show", name=name)
        )
    else:
        draft.notes.append(Reason("the image %(name)s is not in the file", name=name))
    return "🖼"
