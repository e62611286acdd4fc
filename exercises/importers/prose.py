"""From text in any of Moodle's formats to Markdown that shows the same."""

import re
from collections.abc import Mapping
from html import escape, unescape
from itertools import groupby, pairwise
from textwrap import dedent

import nh3
from markdown_it import MarkdownIt

from exercises.importers.bank import (
    MAX_TAGS,
    MAX_TEXT,
    MAX_TEXTS,
    Draft,
    Reason,
    UnfitError,
    refuse_if_too_long,
)
from exercises.importers.multilang import shown
from exercises.importers.transcript import RESERVED, Transcript, is_python
from exercises.markup import ATTRIBUTES, TAGS

FORMATS = ("html", "markdown", "plain", "moodle")

# Each alternative ends at the next opening at the latest, so that the search stays linear.
MATHS = (
    r"(?<!\\)\\\((?P<inline>(?:(?!\\\().)+?)\\\)"
    r"|(?<!\\)\\\[(?P<display>(?:(?!(?<!\\)\\\[).)+?)\\\]"
    r"|\$\$(?P<either>(?:(?!\$\$).)+)\$\$"
)
CODE = r"<(?P<code>pre|code|textarea|script|style)\b.*?(?:</(?P=code)>|\Z)|<[a-z][^<>]*>"
IN_HTML = re.compile(f"{MATHS}|{CODE}", re.DOTALL | re.IGNORECASE)
IN_MARKDOWN = re.compile(f"{MATHS}|```.*?(?:```|\\Z)|`[^`\n]*`|{CODE}", re.DOTALL | re.IGNORECASE)

DROPPED = "audio video iframe object embed svg canvas applet"
UNSHOWN = "script style html head body title meta link font big section main tfoot o:p form input"
KNOWN = TAGS | set(f"{DROPPED} {UNSHOWN} textarea label button source semantics annotation".split())
TAG = re.compile(r"<(?=/?([a-zA-Z][\w:-]*))")
LOOKS_LIKE_HTML = re.compile(r"</[a-z][a-z0-9]*>|<br\s*/?>|<img\s", re.IGNORECASE)
CLAUSE = re.compile(r"(?:else|elif|try|except|finally|case|match)\b.*:$|@\w")

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_CLEANER = nh3.Cleaner(
    tags=TAGS | {"textarea"},
    clean_content_tags={"script", "style", "title", "annotation", *DROPPED.split()},
    attributes=ATTRIBUTES | {"span": {"style"}},
    url_schemes={"http", "https", "mailto", "data"},
    link_rel=None,
)


def to_markdown(
    source: str, form: str, draft: Draft, attached: Mapping[str, str] | None = None
) -> str:
    """`form` is one of FORMATS. In "moodle", line ends count and HTML is allowed."""
    refuse_if_too_long(source)
    source = shown(source, draft)
    draft.texts += 1
    if draft.texts > MAX_TEXTS:
        raise UnfitError("it has more than %(limit)s parts", limit=MAX_TEXTS)
    if not source.strip():
        return ""
    source = RESERVED.sub("", source)
    if form == "moodle" and not LOOKS_LIKE_HTML.search(source):
        source, form = re.sub(r"&#?\w{1,30};", lambda entity: unescape(entity[0]), source), "plain"
    transcript = Transcript(draft, attached or {}, keeps_lines=form in ("plain", "moodle"))

    def set_aside(found: re.Match[str]) -> str:
        if found.lastgroup in (None, "code"):
            # Code of several lines is a block, whatever its tag says.
            is_block = (found["code"] or "").lower() == "code" and "\n" in found[0].strip()
            return f"<pre>{found[0]}</pre>" if is_block and form != "markdown" else found[0]
        latex = unescape(re.sub(r"(?i)</?(?:br|p|span|div)\b[^<>]*>", " ", found[found.lastgroup]))
        mark = transcript.maths(latex, may_stand_alone=found.lastgroup != "inline")
        return f"<div>{mark}</div>" if found.lastgroup == "display" and form != "markdown" else mark

    html = source
    if form == "plain":
        html = _plain_to_html(source)
    elif form == "markdown":
        html = _MARKDOWN.render(IN_MARKDOWN.sub(set_aside, _with_fences(source)))
    html = IN_HTML.sub(set_aside, html)
    # The <int> of list<int> is text, though a browser would swallow it.
    html = TAG.sub(
        lambda tag: "<" if tag[1].lower() in KNOWN or ":" in tag[1][:-1] else "&lt;", html
    )
    for name in set(DROPPED.split()) & {name.lower() for name in TAG.findall(html)}:
        draft.notes.append(Reason("its <%(name)s> was left out", name=name))
    markdown = transcript.of(_CLEANER.clean(html))
    # A lone tag is the subject, as in a question on HTML, and not markup.
    if not markdown and form == "moodle" and re.fullmatch(r"\s*<[^<>]*>\s*", source):
        return to_markdown(source, "plain", draft)
    return markdown


def to_text(html: str) -> str:
    """The words alone, with their line ends."""
    html = re.sub(r"(?i)<br\b[^<>]*>|</(?:p|div|h\d|li|tr)>", "\n", html[:MAX_TEXT])
    lines = unescape(nh3.clean("<".join(html.split("<")[:MAX_TAGS]), tags=set()))
    return re.sub(r"\n{3,}", "\n\n", lines.replace("\xa0", " ")).strip()


def _plain_to_html(text: str) -> str:
    """Fenced code, and Python with an indented block, become blocks of code."""
    pieces = re.split(r"(?m)^[ \t]*```\w*[ \t]*$", text)
    if len(pieces) % 2 == 0:
        pieces = [text]
    html = []
    for index, piece in enumerate(pieces):
        runs = groupby(piece.split("\n"), (lambda _: True) if index % 2 else _may_be_python)
        for may_be_python, run in runs:
            lines = list(run)
            block = escape("\n".join(lines), quote=False)
            is_code = index % 2 or (may_be_python and _has_a_block(lines))
            html.append(f"<pre>{dedent(block)}</pre>" if is_code else block)
    return "\n".join(html)


def _with_fences(markdown: str) -> str:
    """GIFT allows no empty line, without which Markdown runs indented Python into its paragraph."""
    if re.search("```|~~~|<pre|<code", markdown):
        return markdown
    parts = []
    for may_be_python, run in groupby(markdown.split("\n"), _may_be_python):
        lines = list(run)
        text = "\n".join(lines)
        is_code = may_be_python and _has_a_block(lines) and is_python(dedent(text))
        parts.append(f"```\n{dedent(text).strip()}\n```" if is_code else text)
    return "\n".join(parts)


def _may_be_python(line: str) -> bool:
    if not line.strip() or line[0].isspace() or CLAUSE.match(line):
        return True
    return is_python(line + " pass" * line.rstrip().endswith(":"))


def _has_a_block(lines: list[str]) -> bool:
    return any(
        header.rstrip().endswith(":") and _indent(body) > _indent(header)
        for header, body in pairwise(filter(str.strip, lines))
    )


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
