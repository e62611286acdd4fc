"""Aiken: a question, its options as "A. text" or "A) text", and a line "ANSWER: A"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase

from exercises.importers import keys
from exercises.importers.bank import Answer, Draft, Entry, Keys, UnfitError
from exercises.importers.prose import to_markdown

OPTION = re.compile(r"\s*\(?(?:([A-Z])(?:[.)](?![A-Z]\.)|:\s)|([a-z])(?:\)|\.\s))(.*)")
KEY = re.compile(
    r"^[ \t]*(?:ANSWERS?|ANTWORT|CORRECT ANSWER)[ \t]*:(.*)", re.IGNORECASE | re.MULTILINE
)
LETTERS = re.compile(r"([A-Z](?:(?:[,;&/ ]|AND )+[A-Z])*)(?:[.)].*)?")
FEEDBACK = re.compile(r"\s*(?:FEEDBACK|EXPLANATION)\s*:(.*)", re.IGNORECASE)


@dataclass
class Block:
    line: int
    lines: list[str] = field(default_factory=list)
    key: str | None = None
    feedback: str = ""

    def convert(self, draft: Draft) -> Keys:
        starts = _option_lines(self.lines)
        if self.key is None:
            raise UnfitError('it has no line such as "ANSWER: A"')
        if not starts:
            raise UnfitError('it has no question followed by options such as "A. text"')
        labels = "".join(_label(self.lines[start]).upper() for start in starts)
        if not ascii_uppercase.startswith(labels):
            raise UnfitError(f"its options are lettered {', '.join(labels[:26])}, out of order")
        named = LETTERS.fullmatch(self.key.strip().lstrip("(").upper())
        right = set(re.findall(r"\b[A-Z]\b", named[1])) if named else set()
        if not right or not right <= set(labels):
            raise UnfitError(f'its ANSWER, "{self.key.strip()[:40]}", is not an option\'s letter')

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
    for block in blocks:
        for question in _apart(block):
            yield Entry(question.line, "", question.convert)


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
