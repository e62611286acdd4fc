"""Turns a value into tagged JSON data. The value's own `==` is never asked."""

import sys
from collections import deque
from collections.abc import Iterator, Mapping, MappingView
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Any

from graders.sandbox.wire import BIG_INT, MAX_DEPTH, MAX_MESSAGE, are_plain

CONTAINERS: dict[Any, str] = {
    tuple: "tuple",
    set: "set",
    frozenset: "set",
    range: "range",
    deque: "deque",
    MappingView: "view",
}
ITERATOR_ITEMS = 1000  # an iterator may never end


class TooLargeError(Exception):
    pass


def encode_within(value: Any, room: int) -> object:
    """Refuses at once what has more items than there are bytes of room."""
    if type(value) in (list, dict, *CONTAINERS) and len(value) > room:
        raise TooLargeError
    return encode(value)


def encode(value: Any, parents: tuple[int, ...] = ()) -> object:
    if value is None or isinstance(value, (str, float)):
        return value
    if isinstance(value, int):
        return value if -BIG_INT < value < BIG_INT else tag("int", [hex(value)], "<a huge int>")
    if len(parents) >= MAX_DEPTH - 1:
        raise TooLargeError
    if id(value) in parents:
        return tag("cycle", [parents[::-1].index(id(value))], "...")

    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, (numpy.ndarray, numpy.generic)):
        return encode(
            float(value) if isinstance(value, numpy.floating) else value.tolist(), parents
        )

    kind, items, text = take_apart(value)
    parents = (*parents, id(value))
    if not are_plain(items):
        items = [encode(item, parents) for item in items]
    if kind == "tuple" and hasattr(value, "_fields"):
        return tag(kind, items, text) | {"names": [type(value).__name__, *value._fields]}
    return items if kind == "list" else tag(kind, items, text)


def tag(kind: str, items: list[Any], text: str) -> dict[str, object]:
    return {"kind": kind, "items": items, "text": text[:MAX_MESSAGE]}


def take_apart(value: Any) -> tuple[str, list[Any], str]:
    """A value's kind, the parts by which it is compared, and how to show it if not by those."""
    if isinstance(value, list):
        return "list", value, ""
    if isinstance(value, dict):
        return "dict", [list(pair) for pair in value.items()], ""
    for container, kind in CONTAINERS.items():
        if isinstance(value, container):
            return kind, list(value), ""
    if isinstance(value, Iterator):
        return "iterator", list(islice(value, ITERATOR_ITEMS)), ""
    if isinstance(value, Mapping):
        return take_apart(dict(value))
    if isinstance(value, (bytes, bytearray)):
        return "bytes", [value.hex()], repr(value)
    if isinstance(value, complex):
        return "complex", [value.real, value.imag], repr(value)
    if isinstance(value, Fraction) or (isinstance(value, Decimal) and value.is_finite()):
        return "ratio", [float(value), *value.as_integer_ratio()], repr(value)
    return take_object_apart(value)


def take_object_apart(value: Any) -> tuple[str, list[Any], str]:
    name, module = type(value).__name__, type(value).__module__
    if module.startswith("pandas") and hasattr(value, "axes"):
        return "table", [*map(list, value.axes), value.to_numpy()], repr(value)
    if module.startswith("pandas") and hasattr(value, "tolist"):
        return "list", value.tolist(), ""
    if isinstance(value, Enum):
        return "named", [name, value.name], f"{name}.{value.name}"
    if module != "__main__" and " at 0x" not in repr(value):
        return "named", [name, repr(value)], repr(value)  # a date, a path and the like
    stored = {key: getattr(value, key, None) for key in attributes(value)}
    return "object", [name, *map(list, (stored | computed(value, stored)).items())], ""


def computed(value: object, stored: dict[str, Any]) -> dict[str, object]:
    """Properties with plain values. As `_name`, one can match an attribute but is optional."""
    found: dict[str, object] = {}
    for key in dir(type(value)):
        if isinstance(getattr(type(value), key, None), property) and key not in stored:
            with suppress(Exception):
                item = getattr(value, key)
                parts = item if isinstance(item, (list, tuple, set)) else [item]
                if all(isinstance(part, (int, float, str)) for part in parts):
                    found[f"_{key}"] = item
    return found


def attributes(value: object) -> list[str]:
    """The public attributes, and each property `x` of an `_x`. If none, the private ones."""
    stored = {*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())}
    public = {
        key.lstrip("_")
        for key in stored
        if key[0] != "_" or isinstance(getattr(type(value), key.lstrip("_"), None), property)
    }
    return sorted(public or stored)
