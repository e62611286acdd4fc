"""What Moodle's two multi-language filters show of a text to the reader of one language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from exercises.importers.bank import Draft, refuse_if_too_long
from graders.text import LANGUAGES

TAG = re.compile(r"<(/?)(span|lang)\b([^<>]*)>", re.IGNORECASE)
CODE = re.compile(r"""\blang\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
MLANG = re.compile(
    r"\{\s*+mlang\s++([\w,\s-]++)\}((?:(?!\{\s*+mlang\b).)*+)\{\s*+mlang\s*+\}",
    re.DOTALL | re.IGNORECASE,
)
BLANK = re.compile(r"(?:\s|&nbsp;|<br\s*/?>)*+", re.IGNORECASE)
WORDLESS = re.compile(r"(?:\s|&nbsp;|<[^<>]*>)*+")


@dataclass(frozen=True)
class Block:
    start: int
    end: int
    codes: list[str]  # of its languages, such as "de_du"
    text: str


def shown(text: str, draft: Draft) -> str:
    """The text in the draft's language. The draft notes which languages there were."""
    if "lang" not in text.lower():
        return text
    refuse_if_too_long(text)
    for run in reversed(_runs(text)):
        text = _chosen(text, run, draft)
    # Unlike spans, these are alternatives across the whole text.
    blocks = [Block(*found.span(), _codes(found[1]), found[2]) for found in MLANG.finditer(text)]
    return _chosen(text, blocks, draft) if blocks else text


def _chosen(text: str, blocks: list[Block], draft: Draft) -> str:
    codes = [code for block in blocks for code in block.codes]
    wishes = (draft.language, "other", *LANGUAGES)
    fitting = (
        code
        for wish in wishes
        for code in sorted(codes, key=lambda code: "_" in code)
        if code.partition("_")[0] == wish
    )
    best = next(fitting, codes[0])
    pieces = [text[: blocks[0].start]]
    for block, following in zip_longest(blocks, blocks[1:]):
        for code in block.codes:
            draft.kept[code] = draft.kept.get(code) or best in block.codes
        after = text[block.end : following.start if following else None]
        pieces.append(block.text if best in block.codes else "")
        # What leads from one language to the next is no part of either.
        is_divider = following and following.codes not in (block.codes, blocks[0].codes)
        pieces.append("" if is_divider and BLANK.fullmatch(after) else after)
    return "".join(pieces)


def _runs(text: str) -> list[list[Block]]:
    """Spans are alternatives if they differ in language and no words stand between them."""
    runs: list[list[Block]] = []
    for block in _spans(text):
        is_new = not runs or any(block.codes == other.codes for other in runs[-1])
        if is_new or not WORDLESS.fullmatch(text, runs[-1][-1].end, block.start):
            runs.append([])
        runs[-1].append(block)
    return runs


def _spans(text: str) -> Iterator[Block]:
    opening, code, depth = None, "", 0
    for tag in TAG.finditer(text):
        if opening:
            depth += -1 if tag[1] else 1
            if not depth:
                inner = text[opening.end() : tag.start()]
                yield Block(opening.start(), tag.end(), _codes(code), inner)
                opening = None
        # Without the class, it is what a word processor leaves for its spelling check.
        elif (tag[2].lower() == "lang" or "multilang" in tag[3]) and (named := CODE.search(tag[3])):
            opening, code, depth = tag, named[1], 1


def _codes(listed: str) -> list[str]:
    return [code.strip() for code in listed.lower().replace("-", "_").split(",")]
