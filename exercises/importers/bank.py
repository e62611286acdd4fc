"""What every reader makes of a question bank."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from graders.sandbox.backend import Sandbox

MAX_BYTES = 50_000_000
MAX_QUESTIONS = 10_000
MAX_TEXT = 100_000  # characters in one text of a question, without its images
MAX_TAGS = 5_000  # likewise
MAX_TEXTS = 3_000  # in one question: options, feedback and hints
MAX_ANSWERS = 100
MAX_LINES = 300_000  # of GIFT and Aiken

EMBEDDED_IMAGE = re.compile(r"data.[\w/+.-]{1,40};base64,[\w+/=%\s]*")  # GIFT masks the colon

Keys = dict[str, Any]  # of a task.toml
Translate = Callable[[str], str]


class Reason:
    """Its wording is kept apart from what it quotes, so that it can be translated."""

    def __init__(self, wording: str, /, **quoted: object) -> None:
        self.wording, self.quoted = wording, quoted

    def told(self, translate: Translate) -> str:
        return translate(self.wording) % {
            name: part.told(translate) if isinstance(part, Reason) else part
            for name, part in self.quoted.items()
        }

    def __str__(self) -> str:
        return self.told(str)


class BankError(Reason, Exception):
    """The file as a whole cannot be imported."""


class UnfitError(Reason, Exception):
    """One question cannot be imported with the key that it has."""


@dataclass
class Draft:
    """What gathers beside the keys while a question becomes a task."""

    sandbox: Sandbox
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[Reason] = field(default_factory=list)  # on what had to be left out
    texts: int = 0
    language: str = "en"  # to read, where a text has several
    kept: dict[str, bool] = field(default_factory=dict)  # by language: whether any of it was read


@dataclass(frozen=True)
class Entry:
    """A question that has been found. It is converted by itself, so a bad one harms no other."""

    line: int
    category: str
    convert: Callable[[Draft], Keys]


@dataclass(frozen=True)
class Answer:
    text: str
    weight: float  # 1 is full marks
    feedback: str = ""  # Markdown


def is_too_long(text: str) -> bool:
    return len(text) > MAX_TEXT and len(EMBEDDED_IMAGE.sub("", text)) > MAX_TEXT


def refuse_if_too_long(text: str) -> None:
    if is_too_long(text) or text.count("<") > MAX_TAGS:
        raise UnfitError(
            "a text in it has over %(limit)s characters or %(tags)s tags",
            limit=MAX_TEXT,
            tags=MAX_TAGS,
        )


def category_name(path: str) -> str:
    """Moodle writes $course$/top/Unit 1/Loops, with // for a slash within a name."""
    parts = re.split("(?<!<)/", path.replace("//", "\0"))  # not at a </span>
    names = [name.strip().replace("\0", "/") for name in parts]
    own = [name for name in names if name not in ("", "top") and not name[0] == "$" == name[-1]]
    return " / ".join(own)
