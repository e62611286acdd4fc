"""Markdown to HTML that is safe to show, whoever wrote it.

The parsers are loaded on first use, since a server need not wait for them to start.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

import nh3
import pygments
from pygments.token import STANDARD_TYPES

from graders.kinds.gaps import MARK

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MATHML_TAGS = """math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot
    mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
MATHML_ATTRIBUTES = """accent accentunder columnalign columnspacing columnspan depth display
    displaystyle fence form height largeop linethickness lspace mathsize mathvariant maxsize minsize
    movablelimits notation rowspacing rowspan rspace scriptlevel separator stretchy symmetric
    voffset width"""
TAGS = nh3.ALLOWED_TAGS | set(MATHML_TAGS.split())
ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | {
    tag: set(MATHML_ATTRIBUTES.split()) for tag in MATHML_TAGS.split()
}
ATTRIBUTES["ol"] = {"start", "type"}
# After =, ( or a comma, a minus is a sign, but browsers would space it as a subtraction.
SIGN = re.compile(r"(&#x000(?:3D|28|2C);</mo>)<mo>(?=&#x02212;)")
# Punctuation after a formula is moved into its span, so that it cannot wrap onto its own line.
CLOSING_MARK = re.compile(r"</math></span>([.,:;?!)]+)")
BAD_MATHS = '<code class="bad-maths">'
GAP = "\U000f0100"  # a private-use character, which passes unchanged through code and maths


@lru_cache(maxsize=4096)
def to_html(markdown: str, base: str = "") -> str:
    """Relative links and images are resolved against `base`, the URL of the text's folder."""
    html = _markdown().render(markdown)
    return sanitise(CLOSING_MARK.sub(r"</math>\1</span>", html), base)


def to_inline_html(markdown: str, base: str = "") -> str:
    """Like to_html, without the paragraph around a text that is only one."""
    html = to_html(markdown, base).strip()
    lone = html.startswith("<p>") and html.find("</p>") == len(html) - len("</p>")
    return html[len("<p>") : -len("</p>")] if lone else html


def around_gaps(markdown: str, base: str = "") -> list[str]:
    """The HTML before, between and after the gaps of a text. A gap may hold a block."""
    count = len(MARK.findall(markdown))
    html = to_html(MARK.sub(GAP, markdown), base)
    pieces = [""]
    for part in re.findall(rf'<(?:[^">]|"[^"]*")*>|{GAP}|[^<{GAP}]+', html):
        if part == GAP and len(pieces) <= count:
            pieces.append("")
        else:
            pieces[-1] += {"<p>": '<div class="paragraph">', "</p>": "</div>"}.get(part, part)
    # A gap inside an HTML tag cannot hold an input field, so it is moved to the end.
    return pieces + [""] * (count + 1 - len(pieces))


def highlight(python: str) -> str:
    """Spans with Pygments' classes, line for line, to go inside <pre class="highlight">."""
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    return pygments.highlight(python, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))


def sanitise(html: str, base: str = "") -> str:
    return _cleaner(base).clean(html)


@lru_cache(maxsize=64)
def _cleaner(base: str) -> nh3.Cleaner:
    def resolve(url: str) -> str:
        return url if not base or url.startswith("#") else urljoin(base.rstrip("/") + "/", url)

    return nh3.Cleaner(
        tags=TAGS,
        attributes=ATTRIBUTES,
        allowed_classes={
            "span": {"math", *STANDARD_TYPES.values()},
            "div": {"math"},
            "pre": {"highlight"},
            "code": {"bad-maths"},
        },
        url_schemes={"http", "https", "mailto"},
        url_relative=resolve,
    )


def _maths(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert

    # The converter gives the proper letter for \mathbb{R} only with braces and no space.
    tight = re.sub(r"(\\math[a-z]+) +(?:\{(\w)\}|(\w))", r"\1{\2\3}", latex)
    try:
        mathml = convert(tight, display="block" if options["display_mode"] else "inline")
    except Exception:  # its errors share no base class
        return f"{BAD_MATHS}{escape(latex)}</code>"
    # 0{,}5 is one number, but browsers would space its comma as an operator.
    mathml = mathml.replace("</mn><mrow><mo>&#x0002C;</mo></mrow><mn>", ",")
    mathml = mathml.replace("<mi>&#x029F5;</mi>", "<mo>&#x2216;</mo>")  # \setminus, as in fonts
    return SIGN.sub(r'\1<mo form="prefix">', mathml)


def _code(source: str, language: str, _: str) -> str:
    if language.lower() in ("python", "py"):
        return f'<pre class="highlight"><code>{highlight(source)}</code></pre>'
    return ""


def _raw_html(_: Any, tokens: Sequence["Token"], index: int, *__: Any) -> str:
    """Escape unknown tags, since the sanitiser would drop the <int> of list<int>."""
    html = tokens[index].content
    tag = re.match(r"\s*</?([\w-]+)", html)
    return escape(html) if tag and tag[1].lower() not in TAGS else html


def _cell(_: Any, tokens: Sequence["Token"], index: int, *__: Any) -> str:
    """Align a table cell by attribute, since the content security policy forbids inline styles."""
    cell = tokens[index]
    side = str(cell.attrs.get("style", "")).removeprefix("text-align:")
    return f'<{cell.tag} align="{side}">' if side else f"<{cell.tag}>"


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"highlight": _code}).enable(["table", "strikethrough"])
    # With no space or digit allowed at the dollar signs, "$5 or $10" stays money.
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=_maths,
    )
    parser.add_render_rule("html_inline", _raw_html)
    parser.add_render_rule("html_block", _raw_html)
    parser.add_render_rule("th_open", _cell)
    parser.add_render_rule("td_open", _cell)
    parser.render("a")  # the first use fills tables, which a second thread could find half empty
    return parser
