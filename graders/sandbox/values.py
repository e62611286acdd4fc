"""Shows the values that come back from the sandbox, or turns them into plain data."""

import re
from collections.abc import Iterator
from typing import Any

from graders.sandbox.replies import Box, Value, printable

BRACKETS = {"list": "[%s]", "tuple": "(%s)", "set": "{%s}", "dict": "{%s}"}
SHOWN_LENGTH = 400
ADDRESS = re.compile(" at 0x[0-9a-f]+>")  # differs from run to run


def plain(value: Value) -> Any:
    """As JSON could hold it: a dict, a list for any other collection, and text for the rest."""
    if not isinstance(value, Box):
        return value
    if value.kind == "dict":
        return {show(key) if isinstance(key, Box) else key: plain(v) for key, v in pairs(value)}
    return value.text or [plain(item) for item in value.items]


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, Box):
        for item in value.items:
            yield from leaves(item)
    else:
        yield value


def pairs(box: Box) -> list[tuple[Value, ...]]:
    return [item.items for item in box.items if isinstance(item, Box) and len(item.items) == 2]


def show(value: Value) -> str:
    """As Python would print it, cut to a readable length."""
    return shorten(ADDRESS.sub(">", written(value)))


def shorten(text: str, length: int = SHOWN_LENGTH) -> str:
    return printable(text if len(text) <= length else f"{text[:length]}…")


def written(value: Value) -> str:
    if isinstance(value, float):
        return repr(float(f"{value:.13g}"))  # 0.1, where arithmetic has left 0.09999999999999999
    if not isinstance(value, Box):
        return repr(value)
    if value.text:
        return value.text
    value = value._replace(items=value.items[:SHOWN_LENGTH])
    if value.kind == "object" and value.items:
        attributes = ", ".join(f"{name}={show(item)}" for name, item in pairs(value))
        return f"{value.items[0]}({attributes})"
    if value.kind == "dict":
        inside = ", ".join(f"{show(key)}: {show(item)}" for key, item in pairs(value))
    else:
        inside = ", ".join(map(show, value.items))
    if value.kind == "tuple" and len(value.items) == 1:
        inside += ","
    if value.kind == "set" and not value.items:
        return "set()"
    return BRACKETS[value.kind] % inside if value.kind in BRACKETS else f"{value.kind}([{inside}])"
