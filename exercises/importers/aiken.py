"""Aiken: a question, its options as "A. text" or "A) text", and a line "ANSWER: A"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase

from exercises.importers import keys
from exercises.importers.bank import MAX_TEXT, Answer, Draft, Entry, Keys, Reason, UnfitError
from exercises.importers.prose import to_markdown
from exercises.importers.transcript import is_python

OPTION = re.compile(r"\s*\(?(?:([A-Z])(?:[.)](?![A-Z]\.)|:\s)|([a-z])(?:\)|\.\s))(.*)")
KEY = re.compile(
    r"^[ \t]*(?:ANSWERS?|ANTWORT|CORRECT ANSWER)[ \t]*:(.*)", re.IGNORECASE | re.MULTILINE
)
LETTERS = re.compile(r"([A-Z](?:(?:[,;&/ ]|AND )+[A-Z])*)(?:[.)].*)?")
FEEDBACK = re.compile(r"\s*(?:FEEDBACK|EXPLANATION)\s*:(.*)", re.IGNORECASE)
HEADING = re.compile(
    r"(?i)^#+ \w|^[=*_-]{3}|^(topic|thema|title|titel):|\b(\w*quiz|test|exam|klausur|questions"
    r"|\w*fragen|question bank|(chapter|unit|part|section|lesson|week|kapitel|teil|lektion) \d+)\b"
)
MAX_HEADING_WORDS = 10


@dataclass
class Block:
    line: int
    lines: list[str] = field(default_factory=list)
    key: str | None = None
    feedback: str = ""
    heading: str = ""

    def split_off_heading(self) -> None:
        """A title above the question. If in doubt it stays, since the question may need it."""
        starts = _option_lines(self.lines)
        stem = "\n".join(self.lines[: starts[0] if starts else 0]).rstrip()
        paragraphs = re.split(r"\n\s*\n", stem, maxsplit=1)
        head, *rest = paragraphs if len(paragraphs) > 1 else stem.split("\n", 1)
        if rest and _is_heading(head, rest[0], set_apart=len(paragraphs) > 1):
            above = stem.count("\n") - rest[0].count("\n")
            self.heading = " ".join(head.split()).strip("#=*_- ")
            self.line, self.lines = self.line + above, self.lines[above:]

    def convert(self, draft: Draft) -> Keys:
        if self.heading:
            draft.notes.append(Reason('"%(text)s" was taken for a heading', text=self.heading[:80]))
        starts = _option_lines(self.lines)
        if self.key is None:
            raise UnfitError('it has no line such as "ANSWER: A"')
        if not starts:
            raise UnfitError('it has no question followed by options such as "A. text"')
        labels = "".join(_label(self.lines[start]).upper() for start in starts)
        if not ascii_uppercase.startswith(labels):
            raise UnfitError(
                "its options are lettered %(letters)s, out of order", letters=", ".join(labels[:26])
            )
        named = LETTERS.fullmatch(self.key.strip().lstrip("(").upper())
        right = set(re.findall(r"\b[A-Z]\b", named[1])) if named else set()
        if not right or not right <= set(labels):
            raise UnfitError(
                'its ANSWER, "%(text)s", is not an option\'s letter', text=self.key.strip()[:40]
            )

        def markdown(*lines: str) -> str:
            return to_markdown("\n".join(lines), "plain", draft)

        several = len(right) > 1
        answers = []
        for label, start, end in zip(labels, starts, [*starts[1:], None], strict=True):
            first, *rest = self.lines[start:end]
            weight = (1 if label in right else -1 if several else 0) / len(right)
            answers.append(Answer(markdown(OPTION.sub(r"\3", first).strip(), *rest), weight))
        return keys.choice(answers, several) | {
            "statement": markdown(*self.lines[: starts[0]]),
            "explanation": markdown(self.feedback),
        }


def read_aiken(text: str) -> Iterator[Entry]:
    """Empty lines mean nothing: only the ANSWER ends a question."""
    blocks: list[Block] = []
    for number, line in enumerate(text.split("\n"), 1):
        is_open = bool(blocks) and blocks[-1].key is None
        if blocks and not is_open and (feedback := FEEDBACK.match(line)):
            blocks[-1].feedback = feedback[1].strip()
        elif is_open or line.strip():
            if not is_open:
                blocks.append(Block(number))
            if key := KEY.match(line):
                blocks[-1].key = key[1]
            else:
                blocks[-1].lines.append(line)
    category = ""
    for block in blocks:
        for question in _apart(block):
            question.split_off_heading()
            category = question.heading or category
            yield Entry(question.line, category, question.convert)


def _is_heading(head: str, question: str, set_apart: bool) -> bool:
    is_prose = head.rstrip().endswith(("?", ":", ",")) or re.search(r"[^\W\d]\.\s*$", head[-99:])
    is_long = any(len(line.split()) > MAX_HEADING_WORDS for line in head.split("\n"))
    if is_prose or is_long or question[0].islower() or is_python(question[:MAX_TEXT]):
        return False
    if HEADING.search(head[:1000]):
        return not re.search(r"\w ?=|\w\(", head)
    return set_apart and "\n" not in question and not re.search(r"[^\w\s,.:'’&/–-]", head)


def _apart(block: Block) -> Iterator[Block]:
    """A question without its ANSWER runs into the next one, where the letters start again."""
    starts, begin = _option_lines(block.lines), 0
    for index in range(2, len(starts)):
        if _label(block.lines[starts[index]]).upper() == "A":
            between = range(starts[index - 1] + 1, starts[index])
            stem = [
                n
                for n in between
                if block.lines[n].strip() and not re.match(r"(?i)\s*answer\b", block.lines[n])
            ]
            if stem:
                yield Block(block.line + begin, block.lines[begin : stem[0]])
                begin = stem[0]
    yield Block(block.line + begin, block.lines[begin:], block.key, block.feedback)


def _option_lines(lines: list[str]) -> list[int]:
    """The first line is the question, even on "E. coli". It may go on to list a), b) or I., V."""
    labels = {n: label for n, line in enumerate(lines) if n and (label := _label(line))}
    upper = bool(labels) and labels[max(labels)].isupper()
    alike = [n for n, label in labels.items() if label.isupper() == upper]
    first = next((index for index, n in enumerate(alike) if labels[n] in "Aa"), len(alike))
    return alike[first:]


def _label(line: str) -> str:
    option = OPTION.match(line)
    return (option[1] or option[2]) if option else ""
