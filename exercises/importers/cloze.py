"""Moodle's embedded answers, such as {2:NUMERICAL:=3.14:0.01#Right~%50%3#Roughly}."""

import re
from collections.abc import Callable
from dataclasses import replace
from html import unescape

from exercises.importers import keys
from exercises.importers.bank import Answer, Keys, UnfitError, refuse_if_too_long
from exercises.kinds.gaps import MAX_GAPS

START = re.compile(r"\{([0-9]{0,9}):([A-Z][A-Z_]+):")
# Moodle ends a gap at the first brace, but authors mean those of TeX to pair up.
BODY = re.compile(r"((?:\\.|\{[^{}]*+\}|[^\\}])*+)\}", re.DOTALL)
WEIGHT = re.compile(r"\s*(?:(=)|%(-?[0-9]+(?:[.,][0-9]*)?)%)?")
TYPES = {
    "number": "NUMERICAL|NM",
    "short": "SHORTANSWER|SA|MW",
    "cased": "SHORTANSWER_C|SAC|MWC",
    "one": "MULTICHOICE(?:_(?:[VH]S?|S))?|MC[VH]?S?",
    "several": "MULTIRESPONSE(?:_(?:HS?|S))?|MRH?S?",
}
TYPE = re.compile("|".join(f"(?P<{name}>{spellings})" for name, spellings in TYPES.items()))

Markdown = Callable[[str], str]


def read_cloze(source: str, markdown: Markdown) -> Keys:
    refuse_if_too_long(source)
    text: list[str] = []
    gaps: list[Keys] = []
    position = 0
    while start := START.search(source, position):
        number = len(gaps) + 1
        if number > MAX_GAPS:
            raise UnfitError("it has more than %(limit)s gaps", limit=MAX_GAPS)
        if not (body := BODY.match(source, start.end())):
            raise UnfitError("gap %(number)s has no closing brace", number=number)
        try:
            gap = _gap(start[2], body[1], markdown)
        except UnfitError as error:
            raise UnfitError("gap %(number)s: %(cause)s", number=number, cause=error) from error
        gaps.append(gap if start[1] in ("", "1") else {"points": int(start[1]), **gap})
        text.append(f"{source[position : start.start()]}{{#{number}}}")
        position = body.end()
    if not gaps:
        raise UnfitError("it has no gap, such as {1:SHORTANSWER:=word}")
    if stray := re.search(
        r"\{\s*+\d*+\s*+:\s*+(?i:short|multi|numer)\w*", "".join(text) + source[position:]
    ):
        raise UnfitError('"%(text)s" is not a gap as Moodle spells it', text=stray[0])
    return keys.gaps(markdown("".join(text) + source[position:]), gaps)


def _gap(name: str, body: str, markdown: Markdown) -> Keys:
    if not (known := TYPE.fullmatch(name)):
        raise UnfitError("the type %(name)s is not supported", name=name)
    parts = [part for part in re.split(r"(?<!\\)~", body) if part.strip()]
    answers = [_answer(part, markdown) for part in parts]
    typed = [replace(answer, text=unescape(answer.text).strip()) for answer in answers]
    if known["number"]:  # here Moodle takes any comma for a decimal one
        return keys.number([replace(a, text=a.text.replace(",", ".")) for a in typed])
    if known["short"] or known["cased"]:
        return keys.short_answer(typed, match_case=bool(known["cased"]))
    answers = [replace(answer, text=markdown(answer.text)) for answer in answers]
    total = sum(answer.weight for answer in answers if answer.weight > 0)
    if known["several"] and total:
        # Unless weights are spelt out, each wrong tick cancels a right one.
        spelt_out = any(re.match(r"\s*%-?[0.,]*[1-9]", part) for part in parts)
        answers = [
            replace(
                a,
                weight=a.weight / total if a.weight > 0 else a.weight if spelt_out else -1 / total,
            )
            for a in answers
        ]
    shuffle = name.endswith("S")
    return keys.choice(answers, several=bool(known["several"]), shuffle=shuffle)


def _answer(part: str, markdown: Markdown) -> Answer:
    mark = WEIGHT.match(part)
    assert mark
    # The # of an entity such as &#123; starts no feedback.
    text, *feedback = re.split(r"(?<![\\&])(?<!&amp;)#", part[mark.end() :], maxsplit=1)
    weight = 1.0 if mark[1] else keys.percent(mark[2] or "0")
    if not text.strip() and mark[1]:  # a lone = is the option "=", and wrong
        text, weight = "=", 0.0
    return Answer(_unescaped(text), weight, markdown(_unescaped("".join(feedback))))


def _unescaped(text: str) -> str:
    return re.sub(r'\\([}#~/"])', r"\1", text).strip()
