"""Reads what a confined process sends back. It may be anything, so nothing is assumed."""

import json
import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from graders.sandbox import wire

# Lone surrogates cannot be stored, and control characters could steer a terminal.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class BadReplyError(ValueError):
    pass


class Box(NamedTuple):
    """A value made of others. It is not rebuilt, so hashing it cannot be made to take for ever."""

    kind: str
    items: tuple["Value", ...]
    text: str = ""
    names: tuple[str, ...] = ()


Value: TypeAlias = bool | int | float | str | Box | None


@dataclass(frozen=True)
class Error:
    type: str  # an exception's name, or TIME_OUT, CRASH or TOO_LARGE
    base: str = ""  # the names of its ancestors as far as the first built-in one, with spaces
    message: str = ""
    lines: tuple[int, ...] = ()  # in the learner's code, outermost first
    traceback: str = ""

    @property
    def line(self) -> int | None:
        return self.lines[-1] if self.lines else None

    @property
    def fatal(self) -> bool:
        """Whether it was the end of the process."""
        return self.type in (wire.TIME_OUT, wire.CRASH)


@dataclass(frozen=True)
class Outcome:
    value: Value = None
    output: str = ""
    error: Error | None = None
    size: int = 0  # of the value on the wire
    parts: tuple[str, ...] = ()  # the output, cut wherever the program read input
    prompts: tuple[tuple[int, str], ...] = ()  # given to `input`, each after the part of that index
    files: dict[str, str] = field(default_factory=dict)  # those of `writes` that exist afterwards
    written: frozenset[str] = frozenset()  # the names of those that this step wrote to
    stderr: str = ""  # its start, if the program has exited with an error status

    @property
    def fatal(self) -> bool:
        return bool(self.error and self.error.fatal)


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)


def read_outcome(body: bytes, output: bytes, source: str) -> Outcome:
    try:
        reply = json.loads(body.decode("ascii"))
    except (ValueError, RecursionError) as error:
        raise BadReplyError from error
    if not isinstance(reply, dict):
        raise BadReplyError
    return Outcome(
        read_value(reply.get("value")),
        output.decode(errors="replace"),
        read_error(reply["error"], source) if "error" in reply else None,
        len(body),
        read_parts(reply["reads"], output) if "reads" in reply else (),
        read_prompts(reply["prompts"]) if "prompts" in reply else (),
        *read_files(reply.get("files")),
        stderr=text[: wire.MAX_MESSAGE] if isinstance(text := reply.get("stderr"), str) else "",
    )


def read_parts(reads: object, output: bytes) -> tuple[str, ...]:
    if not (isinstance(reads, list) and reads and all(type(place) is int for place in reads)):
        raise BadReplyError
    cuts = [0, *sorted(max(0, place) for place in reads[: wire.MAX_READS]), len(output)]
    return tuple(output[start:end].decode(errors="replace") for start, end in pairwise(cuts))


def read_prompts(data: object) -> tuple[tuple[int, str], ...]:
    prompts = []
    for entry in data[: wire.MAX_PROMPTS] if isinstance(data, list) else ():
        match entry:
            case [int(index), str(prompt)]:
                prompts.append((index, prompt[: wire.MAX_MESSAGE]))
    return tuple(prompts)


def read_files(data: object) -> tuple[dict[str, str], frozenset[str]]:
    files, written = {}, set()
    for entry in data if isinstance(data, list) else ():
        match entry:
            case [str(name), str(text), bool(was_written)]:
                files[name] = text
                written |= {name} if was_written else set()
    return files, frozenset(written)


def read_value(data: object, depth: int = 0) -> Value:
    if data is None or isinstance(data, (float, str)):
        return data
    if isinstance(data, int) and -wire.BIG_INT < data < wire.BIG_INT:
        return data
    if isinstance(data, list):
        return Box("list", read_items(data, depth))
    if not isinstance(data, dict):
        raise BadReplyError
    kind, text = data.get("kind"), data.get("text")
    if not (isinstance(kind, str) and isinstance(text, str)):
        raise BadReplyError
    items, names = read_items(data.get("items"), depth), read_names(data.get("names"))
    return Box(printable(kind[:20]), items, text and printable(text[: wire.MAX_MESSAGE]), names)


def read_items(items: object, depth: int) -> tuple[Value, ...]:
    if not isinstance(items, list) or depth >= wire.MAX_DEPTH:
        raise BadReplyError
    return tuple(items if wire.are_plain(items) else [read_value(i, depth + 1) for i in items])


def read_names(names: object) -> tuple[str, ...]:
    return tuple(name for name in names if isinstance(name, str)) if isinstance(names, list) else ()


def read_error(data: object, source: str) -> Error:
    match data:
        case {"type": str(kind), "base": str(base), "message": str(text), "frames": list(frames)}:
            kind, text = printable(kind[:80]), printable(text[: wire.MAX_MESSAGE])
        case _:
            raise BadReplyError
    code = re.split(r"\r\n?|\n", source)
    places = []
    for frame in frames[: wire.MAX_FRAMES]:
        match frame:
            case [int(line), str(function)] if 0 < line <= len(code):
                places.append((line, function[:80]))
    traceback = [
        f"line {line}{f', in {function}' if function else ''}\n    {code[line - 1].strip()[:200]}"
        for line, function in dict.fromkeys(places)
    ]
    if kind.isidentifier():
        traceback.append(f"{kind}: {text}" if text else kind)
    lines = tuple(line for line, _ in places)
    return Error(kind, base[: wire.MAX_MESSAGE], text, lines, printable("\n".join(traceback)))
