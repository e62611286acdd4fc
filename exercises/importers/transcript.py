"""Writes sanitised HTML down as Markdown.

Text is escaped, so that nothing in it turns into markup. Formatting keeps its tags, which
Markdown allows and which, unlike asterisks, mean the same wherever they stand.
"""

import ast
import re
import warnings
from collections.abc import Mapping
from html import escape
from html.parser import HTMLParser

from exercises.importers.bank import Draft, Reason, UnfitError
from exercises.importers.images import ATTACHED, image_tag

# Markup waits in a paragraph as one character from a private plane, while the rest is escaped.
FIRST_MARK, MAX_MARKS = 0x100000, 0xFFFF
MARK = "[\U00100000-\U0010ffff]"
RESERVED = re.compile(f"{MARK}|[\x00-\x08\x0b\x0c\x0e-\x1f]")

CONTAINERS = {"blockquote", "caption", "dd", "details", "dl", "dt", "li", "ol", "summary", "ul"}
CONTAINERS |= {"table", "tbody", "td", "th", "thead", "tr", "hr"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
PARAGRAPHS = {"article", "aside", "center", "div", "figcaption", "figure", "footer", "header", "p"}
CODE = {"pre", "textarea"}
IGNORED = {"area", "col", "colgroup", "hgroup", "map", "nav", "wbr"}
STYLES = {"underline": "u", "line-through": "s", "bold": "b", "italic": "i", "monospace": "code"}

SOFT = "\v"  # where the HTML's source, and not its text, starts a new line
PYTHON_BLOCK = re.compile(r"(?m)^ *(?:class|def|for|if|try|while|with)\b.*:\n[ \t]+\S")
SYNTAX = re.compile(
    r"[\\`$]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|~(?=~)|\](?=[(:])"
    r"|^(?:>|#(?=#*(?: |$))|[-+](?= |$)|[-=|:](?=[-=|: ]*$)|:(?=:))"
)
ENTITIES = re.compile(r"&(?=#?\w+;)|<(?! )|\{(?=\{)")


class Transcript(HTMLParser):
    def __init__(self, draft: Draft, attached: Mapping[str, str], keeps_lines: bool) -> None:
        super().__init__()
        self.draft, self.attached, self.keeps_lines = draft, attached, keeps_lines
        self.marks: dict[str, str] = {}
        self.displayed: set[str] = set()  # maths that is displayed if it has a paragraph to itself
        self.blocks: list[str] = []
        self.text: list[str] = []  # of the paragraph or the code at hand
        self.closers: dict[str, list[str]] = {}
        self.code_depth = 0

    def of(self, html: str) -> str:
        self.feed(html)
        self.close()
        self.end_paragraph()
        markdown = "\n\n".join(self.blocks)
        # Where a cell or item holds no Markdown, it needs no empty lines around it.
        markdown = re.sub(
            r"(?m)^(\0<(?:li|td|th)\b[^\n]*>)\0\n\n([^\n\\$\0]+)\n\n\0", r"\1\2", markdown
        )
        return markdown.replace("\0\n\n\0", "\n").replace("\0", "")

    def mark(self, markup: str) -> str:
        if len(self.marks) == MAX_MARKS:
            raise UnfitError("a text in it has too much formatting")
        mark = chr(FIRST_MARK + len(self.marks))
        self.marks[mark] = markup
        return mark

    def maths(self, latex: str, may_stand_alone: bool) -> str:
        # A lesson reads "{{ " as the start of a field, and a gap cannot stand within a formula.
        latex = " ".join(latex.split()).replace("{{ ", "{{").rstrip("\\ ")
        parts = re.split(r"(\{#\d+\})", re.sub(r"(?<!\\)\$", r"\\$", latex))
        formulas = [self.mark(f"${part.strip()}$") if part.strip() else "" for part in parts[::2]]
        parts[::2] = formulas
        if may_stand_alone:
            self.displayed.update(formulas)
        return "".join(parts)

    def handle_data(self, data: str) -> None:
        if self.code_depth:
            self.text.append(data.replace("\xa0", " "))
            return
        if not (self.keeps_lines or PYTHON_BLOCK.search(data)):
            data = re.sub(r"[ \t\n]+", lambda gap: SOFT if "\n" in gap[0] else gap[0], data)
        self.text.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        written = "".join(f' {key}="{escape(" ".join(values[key].split()))}"' for key in values)
        if tag in CODE:
            if not self.code_depth:
                self.end_paragraph()
            self.code_depth += 1
        elif tag == "br":
            self.text.append("\n")
        elif self.code_depth:
            if tag == "img":
                self.draft.notes.append(Reason("an image within a block of code was left out"))
        elif tag == "img":
            self.text.append(self.mark(image_tag(values, self.attached, self.draft)))
        elif tag in CONTAINERS:
            self.add_tag(f"<{tag}{written}>")
        elif tag in PARAGRAPHS:
            self.end_paragraph()
        elif tag in HEADINGS:  # a task has its own heading
            self.end_paragraph()
            self.open(tag, "b")
        elif tag == "span":
            style = values.get("style", "").lower()
            self.open(tag, next((name for word, name in STYLES.items() if word in style), ""))
        elif tag == "a" and not re.match("(?i)https?:|mailto:", values.get("href", "")):
            if values.get("href", "").startswith(ATTACHED):
                self.draft.notes.append(
                    Reason("the attachment %(text)s was left out", text=values["href"][15:75])
                )
            self.open(tag, "")
        elif tag not in IGNORED:
            self.open(tag, tag, written)

    def handle_endtag(self, tag: str) -> None:
        if tag in CODE:
            self.code_depth = max(self.code_depth - 1, 0)
            if not self.code_depth:
                self.end_code()
        elif self.code_depth:
            self.text.append("\n" * (tag in PARAGRAPHS))
        elif tag in CONTAINERS:
            self.add_tag(f"</{tag}>")
        else:
            if self.closers.get(tag):
                self.text.append(self.closers[tag].pop())
            if tag in PARAGRAPHS | HEADINGS:
                self.end_paragraph()

    def open(self, tag: str, name: str, attributes: str = "") -> None:
        self.text.append(name and self.mark(f"<{name}{attributes}>"))
        self.closers.setdefault(tag, []).append(name and self.mark(f"</{name}>"))

    def add_tag(self, tag: str) -> None:
        self.end_paragraph()
        self.blocks.append(f"\0{tag}\0")

    def end_code(self) -> None:
        code, self.text = "".join(self.text).strip("\n").rstrip(), []
        fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
        # Not "python", which a lesson would run.
        language = "py" * is_python(code, ast.Call, ast.Assign, ast.FunctionDef, ast.ClassDef)
        if code:
            self.blocks.append(f"{fence}{language}\n{self.unmarked(code)}\n{fence}")

    def end_paragraph(self) -> None:
        text, self.text = "".join(self.text), []
        text = "\n".join(map(_tidy, text.split("\n"))).strip("\n")
        if text and text in self.displayed:
            self.blocks.append(f"${self.unmarked(text)}$")
        elif text:
            self.blocks.append("<br>\n".join(map(self.escaped, text.split("\n"))))

    def escaped(self, line: str) -> str:
        line = SYNTAX.sub(r"\\\g<0>", line)
        line = re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", line)
        line = ENTITIES.sub(lambda sign: "&#123;" if sign[0] == "{" else escape(sign[0]), line)
        # Markdown drops spaces at the start, even those that do not break.
        line = re.sub(r"^\s+", lambda indent: "&nbsp;" * len(indent[0]), line)
        return self.unmarked(line)

    def unmarked(self, text: str) -> str:
        def markup(found: re.Match[str]) -> str:
            kept = self.marks.get(found[0], "")
            if not kept.startswith("$"):
                return kept
            # Beside a digit or another formula, a dollar sign would be read as money.
            before, after = text[: found.start()][-1:], text[found.end() : found.end() + 1]
            touches = before.isdigit() or after.isdigit() or bool(re.match(MARK, after))
            return f"<span>{kept}</span>" if touches else kept

        return re.sub(MARK, markup, text)


def _tidy(line: str) -> str:
    """Spaces run together as in a browser, except an indent: it may be Python's."""
    line = line.lstrip(SOFT).expandtabs(4)
    indent = len(line) - len(line.lstrip(" "))
    words = re.sub(f"[ {SOFT}]+", " ", line).lstrip(" ")
    return ("\xa0" * (indent if indent > 1 else 0) + words).rstrip()


def is_python(source: str, *with_one_of: type[ast.AST]) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return not with_one_of or any(isinstance(node, with_one_of) for node in ast.walk(tree))
