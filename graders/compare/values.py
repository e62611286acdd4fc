"""Whether two values agree: as `==` would have it, with some room for floats."""

import math
from typing import Any

from graders.compare.letters import composed
from graders.sandbox.replies import Box, Value
from graders.sandbox.values import pairs

# Room for another order of operations, but not for a slip in the sixth digit.
RELATIVE, ABSOLUTE = 1e-9, 1e-12
SEQUENCES = {"list", "tuple", "range", "deque", "view", "iterator"}
UNORDERED = {"set", "dict"}
SET_LIKE = {"set", "view"}  # `==` takes the keys of a dict for a set


def close(expected: float, actual: float, tolerance: float | None = None, scale: float = 1) -> bool:
    """`scale` is the size of the task's numbers. A difference far below it is rounding noise."""
    if isinstance(expected, int) and isinstance(actual, int):
        return expected == actual
    if math.isnan(expected):
        return math.isnan(actual)
    if tolerance is not None:
        return math.isclose(expected, actual, rel_tol=tolerance, abs_tol=tolerance)
    if not math.isclose(expected, actual, rel_tol=RELATIVE, abs_tol=ABSOLUTE * scale):
        return False
    # A float must not pass for a large whole number whose last digits it has lost.
    return not isinstance(expected, int) or round(actual) == expected


def agree(
    expected: Value,
    actual: Value,
    tolerance: float | None = None,
    any_sequence: bool = False,
    scale: float = 1,
) -> bool:
    if not (isinstance(expected, Box) and isinstance(actual, Box)):
        ours, theirs = as_number(expected), as_number(actual)
        if ours is None or theirs is None:
            if isinstance(expected, str) and isinstance(actual, str):
                return expected == actual or composed(expected) == composed(actual)
            return expected == actual
        return close(ours, theirs, tolerance, scale)

    if expected.kind == "object" and actual.names:
        actual = as_object(actual)
    kinds = {expected.kind, actual.kind}
    if len(kinds) > 1 and not (kinds == SET_LIKE or (any_sequence and kinds <= SEQUENCES)):
        return False
    if expected.items == actual.items:
        return True
    items = [expected.items, actual.items]
    if expected.kind == "object":
        items = asked_for(expected, actual)
    if len(items[0]) != len(items[1]):
        return False
    if expected.kind in UNORDERED or kinds <= SET_LIKE:
        items = [tuple(sorted(side, key=order)) for side in items]
    return all(agree(a, b, tolerance, any_sequence, scale) for a, b in zip(*items, strict=True))


def in_order(value: Value) -> Value:
    """A sequence with its items sorted, for comparing it in any order."""
    if isinstance(value, Box) and value.kind in SEQUENCES:
        return Box(value.kind, tuple(sorted(value.items, key=order)))
    return value


def as_object(named_tuple: Box) -> Box:
    name, *fields = named_tuple.names
    attributes = (Box("list", pair) for pair in zip(fields, named_tuple.items, strict=False))
    return Box("object", (name, *attributes))


def asked_for(expected: Box, actual: Box) -> list[tuple[Value, ...]]:
    """Two objects' types and attributes. A learner may add some, and name private ones freely."""
    theirs = {str(name).lstrip("_"): value for name, value in pairs(actual)}
    ours = {
        bare: value
        for name, value in pairs(expected)
        if (bare := str(name).lstrip("_")) == name or bare in theirs
    }
    found = [theirs[name] for name in ours if name in theirs]
    return [(*expected.items[:1], *ours.values()), (*actual.items[:1], *found)]


def as_number(value: Value) -> float | None:
    match value:
        case int() | float():
            return value
        case Box("ratio", (float(number), *_)):
            return number
        case Box("complex", (float(number), float(imaginary))) if abs(imaginary) <= ABSOLUTE:
            return number
    return None


def order(value: Value) -> tuple[Any, ...]:
    """A key that sorts values of any type, and sorts values that agree alike."""
    if (number := as_number(value)) is not None:
        if math.isnan(number):
            return (0,)
        return 1, int(number) if number % 1 == 0 else float(f"{number:.8g}")
    if isinstance(value, Box):
        keys = [order(item) for item in value.items]
        return 2, sorted(keys) if value.kind in UNORDERED else keys
    return 3, repr(composed(value) if isinstance(value, str) else value)
