"""A TOML file read into a schema, with each error traced to its line."""

import difflib
import re
import sys
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from exercises.errors import CourseError
from exercises.folder import Folder

Model = TypeVar("Model", bound=BaseModel)
Keys = Sequence[str | int]

# Tracing a line parses the file once for each line, so it gives up on very long ones.
MAX_TRACED_LINES = 1000


class TomlFile:
    def __init__(self, folder: Folder, name: str) -> None:
        self.path = folder.path / name
        self.source = folder.text(name) if folder.has(name) else ""
        try:
            self.values = tomllib.loads(self.source, parse_float=_keeping_digits)
        except (ValueError, RecursionError) as error:
            cause, _, place = str(error).partition(" (at ")
            number = re.search(r"\d+", place)
            line = int(number[0]) if number else self.source.rstrip().count("\n") + 1
            if "\xa0" in self.source.split("\n")[line - 1]:
                cause += "; the line has a non-breaking space, so type its spaces again"
            raise CourseError(self.path, line, f"this is not valid TOML: {cause}") from error

    def read(self, schema: type[Model]) -> Model:
        try:
            return schema.model_validate(self.values)
        except ValidationError as error:
            # A misspelt key is also a missing one, and the spelling is the cause.
            problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
            keys = problem["loc"]
            key = next((key for key in reversed(keys) if isinstance(key, str)), "")
            if problem["type"] == "extra_forbidden":
                cause = unknown("key", key, _keys_allowed(schema, keys[:-1]))
                if len(keys) > 1 and key in _keys_allowed(schema, ()):
                    cause = f'"{key}" belongs above the first [[{keys[0]}]]'
            elif problem["type"] == "missing":
                cause = f'the key "{key}" is missing'
            else:
                cause = ": ".join(filter(None, [key, problem["msg"].removeprefix("Value error, ")]))
            raise self.error(keys, cause) from error

    def error(self, keys: Keys, cause: str) -> CourseError:
        return CourseError(self.path, self.line(keys), cause)

    def line(self, keys: Keys) -> int:
        """Where the value at these keys begins, or else the nearest table around it."""
        depth = _depth(self.values, keys)
        lines = self.source.split("\n")[:MAX_TRACED_LINES]
        start = 1
        for end in range(1, len(lines) + 1):
            with suppress(tomllib.TOMLDecodeError):
                if _depth(tomllib.loads("\n".join(lines[:end])), keys) == depth:
                    return start
                start = end + 1
        return 1


def _keeping_digits(text: str) -> float | Decimal:
    return Decimal(text) if len(text) > sys.float_info.dig else float(text)


def unknown(what: str, name: str, known: Sequence[str]) -> str:
    """An error message for an unknown name, which suggests a close match or lists known names."""
    close = difflib.get_close_matches(name.lower(), known, n=1)
    advice = f'did you mean "{close[0]}"?' if close else f"known: {', '.join(known[:20]) or 'none'}"
    return f'unknown {what} "{name}"; {advice}'


def _depth(values: Any, keys: Keys) -> int:
    """How many of the keys can be followed."""
    for depth, key in enumerate(keys):
        try:
            values = values[key]
        except (LookupError, TypeError):
            return depth
    return len(keys)


def _keys_allowed(schema: Any, table: Keys) -> list[str]:
    for key in table:
        if isinstance(key, str):
            annotation = schema.model_fields[key].annotation
            schema = (get_args(annotation) or [annotation])[0]
    return list(schema.model_fields)
