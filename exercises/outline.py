"""The parts of a lesson's text, found line by line so that loading needs no Markdown parser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from exercises.errors import CourseError
from exercises.folder import well_formed
from exercises.toml_file import unknown

FENCE = re.compile(r"(\s*)(`{3,}(?!.*`)|~{3,})(.*)")
MARKS = {"#": "title", "##": "heading", "::task": "task", "::figure": "figure"}
MODES = ("hidden", "static", "raises")


@dataclass(frozen=True)
class Part:
    kind: str  # "prose", "listing" or a value of MARKS
    line: int  # where its text begins
    text: str
    mode: str = ""  # of a listing: one of MODES, if any

    @property
    def runs(self) -> bool:
        return self.kind == "listing" and self.mode != "static"


def outline(text: str, file: Path) -> list[Part]:
    parts: list[Part] = []
    prose: list[Part] = []

    def end_prose() -> None:
        if (joined := "\n".join(line.text for line in prose)).strip():
            parts.append(Part("prose", prose[0].line, joined))
        prose.clear()

    for part in _pieces(text, file):
        if part.kind == "prose":
            prose.append(part)
        else:
            end_prose()
            parts.append(part)
    end_prose()
    return parts


def _pieces(text: str, file: Path) -> Iterator[Part]:
    lines = enumerate(text.split("\n"), 1)
    titled = False
    for number, line in lines:
        mark, _, rest = line.partition(" ")
        if fence := FENCE.fullmatch(line):
            yield _fenced(fence, number, lines, file)
        elif mark in MARKS and not (mark == "#" and titled):
            titled |= mark == "#"
            yield Part(MARKS[mark], number, rest.strip())
        elif re.fullmatch(r"::\w+", mark):
            raise CourseError(file, number, unknown("line", mark, ["::task", "::figure"]))
        else:
            yield Part("prose", number, line)


def _fenced(fence: re.Match[str], start: int, lines: Iterator[tuple[int, str]], file: Path) -> Part:
    indent, ticks, info = fence.groups()
    body: list[str] = []
    for _, line in lines:
        if line.strip().startswith(ticks) and not line.strip().strip(ticks[0]):
            break
        body.append(line)
    else:
        raise CourseError(file, start, f"this {ticks} is never closed")
    language, _, mode = " ".join(info.lower().split()).partition(" ")
    if indent or language != "python":
        return Part("prose", start, "\n".join([fence[0], *body, line]))
    if mode and mode not in MODES:
        raise CourseError(file, start, unknown("kind of listing", mode, MODES))
    source = "\n".join(body) + "\n"
    if mode in ("", "hidden"):
        well_formed(source, file, start + 1)
    return Part("listing", start + 1, source, mode)
