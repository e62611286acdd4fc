"""Takes data apart, so that each part can be compared with its fellows in other examples."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

Place: TypeAlias = tuple[Hashable, ...]

DEEPEST = 10  # what lies deeper in an example stays as it is
MOST_ITEMS, MOST_CHARS = 30, 300  # longer data are cut

# In a series all items are of one sort. In any other whole, each has a meaning of its own.
SERIES: dict[str, Callable[[list[Any]], Any]] = {
    "list": list,
    "set": set,
    "dict": dict,
    "word": "".join,
    "words": " ".join,
    "lines": "\n".join,
}
WHOLES: dict[str, Callable[[list[Any]], Any]] = {
    **SERIES,
    "tuple": tuple,
    "record": dict,
    "text": "".join,
    "form": "\n".join,
}

# The minus in a date is no sign, and its points are not decimal ones.
TOKEN = re.compile(r"(?s)(?<![\w.)])-?\d+\.\d+(?![.\d])|(?<![\w)])-\d+|\d+|[^\W\d_]+|.")
NUMERAL = re.compile(r"-?[0-9]{1,5}(\.[0-9]{1,6})?")  # a longer one is a code, and no amount
ONE_WORD = re.compile(r"[^\s\d]*|\d{6}\w*")
DATE_OR_TIME = re.compile(r"\d\d[:/-]\d\d|\d\d\.\d\d\.")


class Datum(NamedTuple):
    """Data with the same `place` play the same part, in whichever example they stand."""

    place: Place
    kind: str  # one of the WHOLES, or "number", "name", "char" or "fixed"
    items: tuple["Datum", ...] = ()
    value: Any = None
    form: str = ""  # how a number is written in a text

    @property
    def plain(self) -> Any:
        if self.kind in WHOLES:
            return WHOLES[self.kind]([item.plain for item in self.items])
        return format(self.value, self.form) if self.form else self.value

    def walk(self) -> Iterator["Datum"]:
        yield self
        for item in self.items:
            yield from item.walk()

    def parts(self) -> list["Datum"]:
        """Its numbers, names and series, but not what is in those."""
        if self.kind in ("number", "name", *SERIES):
            return [self]
        return [part for item in self.items for part in item.parts()]


def is_in_series(place: Place) -> bool:
    return not SERIES.keys().isdisjoint(place[1:])  # the first is a function's name, such as list


def is_list_item(place: Place) -> bool:
    return place[-2] == "list"


def differences(one: Datum, other: Datum) -> set[Place]:
    """Where they have other numbers or words, in whatever order."""

    def content(data: Datum) -> Counter[tuple[Place, object]]:
        leaves = [part for part in data.walk() if part.kind in ("number", "name", "word")]
        return Counter((leaf.place, leaf.plain) for leaf in leaves)

    ours, theirs = content(one), content(other)
    return {place for place, _ in (ours - theirs) + (theirs - ours)}


def whole(place: Place, kind: str, items: Iterable[Datum]) -> Datum:
    return Datum((*place, kind), kind, tuple(items))


def single(place: Place, kind: str, value: object, form: str = "") -> Datum:
    return Datum((*place, kind), kind, (), value, form)


def fixed(value: object) -> Datum:
    return single((), "fixed", value)


def datum(value: object, place: Place, fields: set[str]) -> Datum:
    """A dict is a record if it has one of the `fields` as a key, or values of several types."""
    match value:
        case bool():
            pass
        case _ if len(place) > DEEPEST:
            pass
        case int() | float() if 1e-4 <= abs(value) < 1e15 or not value:
            return single(place, "number", value)
        case str() if value.isalpha() and is_in_series(place):
            return single(place, "name", value)
        case str():
            return text(value[:MOST_CHARS], place)
        case tuple():
            return whole(
                place, "tuple", (datum(v, (*place, i), fields) for i, v in enumerate(value))
            )
        case list():
            return whole(
                place, "list", (datum(v, (*place, "list"), fields) for v in value[:MOST_ITEMS])
            )
        case set():
            items = sorted(value, key=repr)[:MOST_ITEMS]
            return whole(place, "set", (datum(v, (*place, "set"), fields) for v in items))
        case dict() if fields & value.keys() or len(set(map(type_of, value.values())) - {None}) > 1:
            entries = ([fixed(k), datum(v, (*place, repr(k)), fields)] for k, v in value.items())
            return whole(place, "record", (whole(e[1].place, "tuple", e) for e in entries))
        case dict():
            pairs = islice(value.items(), MOST_ITEMS)
            return whole(place, "dict", (datum(pair, (*place, "dict"), fields) for pair in pairs))
    return fixed(value)


def type_of(value: object) -> type | None:
    """A list goes by what is in it."""
    if isinstance(value, list):
        return type_of(value[0]) if value else None
    return None if value is None else float if isinstance(value, int) else type(value)


def typed(stdin: str, is_form: bool) -> Datum:
    """In a form, each line means something else. Otherwise only the first may."""
    lines = stdin.removesuffix("\n").split("\n")
    items = (text(line, ("line", i if is_form else min(i, 1))) for i, line in enumerate(lines))
    return whole((), "form" if is_form else "lines", items)


def text(value: str, place: Place) -> Datum:
    if ONE_WORD.fullmatch(value):
        return word(value, place)
    words, inside = value.split(" "), (*place, "words")
    if all(map(str.isalpha, words)):
        return whole(place, "words", (word(part, inside) for part in words))
    if len(words) > 3 and all(map(NUMERAL.fullmatch, words)):
        return whole(place, "words", (token(part, inside, False) for part in words))
    tokens, is_padded = TOKEN.findall(value), bool(DATE_OR_TIME.search(value))
    place = (*place, len(tokens))
    return whole(place, "text", (token(t, (*place, i), is_padded) for i, t in enumerate(tokens)))


def token(value: str, place: Place, is_padded: bool) -> Datum:
    if not (match := NUMERAL.fullmatch(value)):
        return single(place, "name", value) if value.isalnum() else fixed(value)
    width = len(value) if is_padded or value.startswith("0") else 1
    form = f".{len(match[1]) - 1}f" if match[1] else f"0{width}.0f"
    number = single(place, "number", float(value) if match[1] else int(value), form)
    return number if number.plain == value else fixed(value)  # as with -0 or 01.5


def word(value: str, place: Place) -> Datum:
    return whole(place, "word", (single((*place, sort_of(char)), "char", char) for char in value))


def sort_of(char: str) -> str:
    return "a" if char.islower() else "A" if char.isupper() else "0" if char.isdigit() else "."
