"""Moodle's GIFT: "::title:: question {=right ~wrong#feedback}"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from textwrap import dedent

from exercises.importers import cloze, keys
from exercises.importers.bank import (
    MAX_ANSWERS,
    Answer,
    Draft,
    Entry,
    Keys,
    UnfitError,
    refuse_if_too_long,
)
from exercises.importers.gift_blocks import TRUE_FALSE, blocks, braces, holds_answers, unmasked
from exercises.importers.prose import FORMATS, to_markdown

TITLE = re.compile(r"\s*::(.*?)::", re.DOTALL)
FORMAT = re.compile(rf"\s*\[({'|'.join(FORMATS)})\]")
WEIGHT = re.compile(r"\s*%([-+]?[0-9]+(?:[.,][0-9]*)?)%")
BLANK = "_____"


def read_gift(text: str) -> Iterator[Entry]:
    for block in blocks(text):
        yield Entry(block.line, block.category, partial(_convert, "\n".join(block.lines)))


def _convert(source: str, draft: Draft) -> Keys:
    refuse_if_too_long(source)
    title = TITLE.match(source)
    form, text = _with_format(source[title.end() :] if title else source, "moodle")
    question = Question(form, draft).read(text.strip())
    return question | {"title": unmasked(title[1]) if title else ""}


def _with_format(text: str, default: str) -> tuple[str, str]:
    named = FORMAT.match(text)
    return (named[1], text[named.end() :]) if named else (default, text)


@dataclass
class Question:
    form: str  # of the text, and of answers that name no other
    draft: Draft

    def markdown(self, text: str) -> str:
        form, text = _with_format(text, self.form)
        return to_markdown(unmasked(text).strip(), form, self.draft)

    def remark(self, text: str) -> str:
        """An answer or its feedback, whose further lines are indented only for the eye."""
        first, _, rest = text.strip().partition("\n")
        return self.markdown(text if first.rstrip().endswith(":") else f"{first}\n{dedent(rest)}")

    def read(self, text: str) -> Keys:
        if cloze.START.search(unmasked(text)):
            return cloze.read_cloze(unmasked(text), self.markdown)
        spans = braces(text)
        if spans is None:
            raise UnfitError("its braces do not pair up; within text, write \\{ and \\}")
        if not spans:
            return {"kind": "description", "statement": self.markdown(text)}
        answered = [span for span in spans if holds_answers(text, span)]
        if len(answered) > 1:
            return self.gaps(text, answered)
        start, end = (answered or spans)[-1]
        if not answered and (len(spans) > 1 or "\\" in text[start:end]) and text[start:] != "{}":
            raise UnfitError("no pair of its braces holds answers; within text, write \\{ and \\}")
        before, after = text[:start], text[end:]
        ends_there = not after or (after == "." and before.rstrip().endswith(("?", ".")))
        statement = self.markdown(before if ends_there else before + BLANK + after)
        return self.answers(text[start + 1 : end - 1]) | {"statement": statement}

    def gaps(self, text: str, spans: list[tuple[int, int]]) -> Keys:
        gaps = [self.answers(text[start + 1 : end - 1]) for start, end in spans]
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        first, *rest = (text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        marked = first + "".join(f"{{#{n}}}{piece}" for n, piece in enumerate(rest, 1))
        return keys.gaps(self.markdown(marked), gaps)

    def answers(self, body: str) -> Keys:
        own, separator, general = body.rpartition("####")
        if not separator:
            own, general = body, ""
        return keys.explained(self.key(own), self.remark(general))

    def key(self, body: str) -> Keys:
        if not body.strip():
            return {"kind": "essay"}
        if truth := TRUE_FALSE.match(body):
            _, on_wrong, on_right, *_ = map(self.remark, [*body.split("#", 2), "", ""])
            if truth[1][0] in "Tt":
                return keys.true_false(True, on_right, on_wrong)
            return keys.true_false(False, on_wrong, on_right)
        if body.lstrip().startswith("#"):
            answers = [self.answer(part) for part in _split(body.lstrip()[1:], "=")]
            return keys.number([replace(a, text=unmasked(a.text) or "*") for a in answers])
        parts = _split(body, "~" if "~" in body else "=")
        if any(part[0] == "~" for part in parts):
            options = [replace(a, text=self.remark(a.text)) for a in map(self.answer, parts)]
            single = any(p[0] == "=" and a.weight == 1 for p, a in zip(parts, options, strict=True))
            return keys.choice(options, several=not single)
        if len(parts) > 1 and any("->" in part.partition("#")[0] for part in parts):
            return keys.matching([self.pair(part[1:]) for part in parts])
        answers = [self.answer(part) for part in parts]
        typed = [replace(a, text=unmasked(_with_format(a.text, "")[1]).strip()) for a in answers]
        return keys.short_answer(typed)

    def answer(self, part: str) -> Answer:
        weight = WEIGHT.match(part, 1)
        text, _, feedback = part[weight.end() if weight else 1 :].partition("#")
        share = keys.percent(weight[1]) if weight else float(part[0] == "=")
        return Answer(text.strip(), share, self.remark(feedback))

    def pair(self, text: str) -> tuple[str, str]:
        item, arrow, match = text.partition("->")
        if not arrow:
            raise UnfitError(
                '"%(text)s" has no -> like the other pairs', text=unmasked(text).strip()[:40]
            )
        return self.remark(item), to_markdown(unmasked(match).strip(), "moodle", self.draft)


def _split(body: str, default_sign: str) -> list[str]:
    """The answers, each led by its = or ~.

    Moodle starts an answer at every such sign, which makes "2" a right answer in "#as x = 2".
    Where each answer has its own line, an = in mid-line must look like a start to be one.
    """
    body = re.sub(r"~[ \t]*=(?![=\s]*(?:[~#]|\Z))(?<!\s=)", "=", body)  # ~=right
    on_lines = len(re.findall(r"(?m)^[ \t]*[=~]", body)) > 1
    start = r"(?m)(?=~)|^(?=[ \t]*=)|(?<=[ \t])(?==[^=\s])" if on_lines else r"(?=[=~])"
    first, *rest = (part.strip() for part in re.split(start, body))
    parts = [default_sign + first] * bool(first) + list(filter(None, rest))
    if len(parts) > MAX_ANSWERS:
        raise UnfitError("it has more than %(limit)s answers", limit=MAX_ANSWERS)
    if not on_lines and "~" in body and body.count("=") > 1 and re.search(r"[^\s~]=|= ", body):
        raise UnfitError("an = may be text or may start a right answer; within text, write \\=")
    return parts
