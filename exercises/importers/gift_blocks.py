"""Finds where each question of a GIFT file begins and ends, and which braces hold answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from exercises.importers.bank import category_name, is_too_long

# An escaped sign waits as a character from a private plane, where it is no syntax.
ESCAPED = "\\:#={}~n"
MASKS = {sign: chr(0xF0000 + index) for index, sign in enumerate(ESCAPED)}
UNMASK = str.maketrans({mask: sign.replace("n", "\n") for sign, mask in MASKS.items()})
ESCAPE = re.compile(r"\\([\\:#={}~n])")
# In maths typed by hand, \neq is no line end followed by "eq".
ESCAPE_BESIDE_MATHS = re.compile(r"\\(?!n(?:eq?|u|eg|abla|ot|otin|mid)(?![a-zA-Z]))([\\:#={}~n])")

CATEGORY = re.compile(r"\s*\$CATEGORY\s*:(.*)", re.IGNORECASE)
TRUE_FALSE = re.compile(r"\s*(T|F|(?i:TRUE|FALSE))\s*(?=#|\Z)")
ANSWERS = re.compile(rf"\s*[=~#]|{TRUE_FALSE.pattern}|[^~]*\s~.*=|\d*:[A-Z_]+:", re.DOTALL)


@dataclass
class Block:
    line: int
    category: str
    lines: list[str] = field(default_factory=list)
    depth: int = 0  # of braces
    has_braces: bool = False

    def add(self, line: str) -> None:
        self.lines.append(line)
        self.depth += line.count("{") - line.count("}")
        self.has_braces |= "{" in line


def unmasked(text: str) -> str:
    return text.translate(UNMASK)


def blocks(text: str) -> Iterator[Block]:
    """An empty line ends a question, except where it plainly goes on."""
    block: Block | None = None
    category = ""
    for first, lines, commented in _paragraphs(text):
        if named := CATEGORY.match(lines[0]):
            category = category_name(unmasked(named[1]))
        if block and (named or not _goes_on(block, lines, commented)):
            yield from _apart(block)
            block = None
        if not named:
            block = block or Block(first, category)
            for line in [""] * (first - block.line - len(block.lines)) + lines:
                block.add(line)
    if block:
        yield from _apart(block)


def braces(text: str) -> list[tuple[int, int]] | None:
    """The outermost pairs, as slices. None if they do not pair up."""
    spans, depth, start = [], 0, 0
    for brace in re.finditer("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            return None
        if brace[0] == "{" and depth == 1:
            start = brace.start()
        elif depth == 0:
            spans.append((start, brace.end()))
    return None if depth else spans


def holds_answers(text: str, span: tuple[int, int]) -> bool:
    """Unlike the braces of TeX or Python, which authors forget to escape."""
    return bool(ANSWERS.match(text[span[0] + 1 : span[1] - 1]))


def _paragraphs(text: str) -> Iterator[tuple[int, list[str], bool]]:
    """Each with its first line, and whether a comment leads it. A comment within stays as \\0."""
    lines: list[str] = []
    first, commented = 0, False
    for number, line in enumerate([*text.split("\n"), ""], 1):
        start = line.lstrip()
        if lines and (
            not start or CATEGORY.match(line) or CATEGORY.match(lines[0]) or start.startswith("::")
        ):
            yield first, lines, commented
            lines, commented = [], False
        if start.startswith("//"):
            commented |= not lines
            lines += ["\0"] * bool(lines)
        elif start:
            first = first if lines else number
            escape = ESCAPE_BESIDE_MATHS if re.search(r"(?<!\\)\\[(\[]|\$\$", line) else ESCAPE
            lines.append(escape.sub(lambda sign: MASKS[sign[1]], line))


def _goes_on(block: Block, lines: list[str], commented: bool) -> bool:
    start = lines[0].lstrip()
    if start.startswith("::"):
        return False
    if block.depth > 0:
        brace = re.search("[{}]", "".join(lines))
        return start[0] in "=~#" or not brace or brace[0] == "}"
    is_titled = block.lines[0].lstrip().startswith("::")
    return not block.has_braces and (start[0] == "{" or (is_titled and not commented))


def _apart(block: Block) -> Iterator[Block]:
    """Questions with no empty line between them: each one's answers end a line."""
    text = "\n".join(block.lines)
    spans = None if is_too_long(text) else braces(text)
    ends = [end for start, end in spans or [] if holds_answers(text, (start, end))]
    line_ends = [re.compile(r"[ \t]*\n").match(text, end) for end in ends[:-1]]
    is_cloze = re.search(r"\{\d*:[A-Z_]+:", text)
    cuts = [end.end() for end in line_ends if end] if all(line_ends) and not is_cloze else []
    line = block.line
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        lines = text[start:end].split("\n")
        skipped = next((n for n, each in enumerate(lines) if each != "\0"), 0)
        yield Block(line + skipped, block.category, [each for each in lines if each != "\0"])
        line += len(lines) - 1
