import re
from html import escape, unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.importers.bank import Draft
from exercises.importers.prose import to_markdown
from exercises.markup import to_html

SIGNS = [*"*_`$#>-+=|:!~&<{}[]().1a \\", "  ", "**", "---", "1. ", "&amp;", "http://a.b", "{{"]
TEXTS = st.lists(st.sampled_from(SIGNS), max_size=12).map("".join)


def shown(source, form="html"):
    return to_html(to_markdown(source, form, Draft(None))).strip()


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


@settings(max_examples=400)
@given(TEXTS, TEXTS, st.sampled_from(["p", "li", "td", "b", "code", "pre"]))
def test_text_stays_what_it_was(first, second, tag):
    # Written as entities, these open no formula.
    one, two = (escape(t).replace("$", "&#36;").replace("\\", "&#92;") for t in (first, second))
    html = shown(f"<{tag}>{one} <br>{two}</{tag}>")
    assert words(html) == " ".join(f"{first} {second}".split())
    assert set(re.findall(r"<(\w+)", html)) <= {tag, "p", "br", "code", "span"}


@pytest.mark.parametrize(
    ("source", "formulas"),
    [
        (r"\( a<b \) and \(c &gt; d\)", 2),
        (r"2\(x\)3 \(y\)\(z\)", 3),
        (r"If $$x$$ costs $5 or $6, <b>\(y\)</b>", 2),
        (r"<center>\[\begin{array}{r} 1 \\[2pt] 2 \end{array}\]</center>", 1),
        (r"<ul><li>\(a_1 * b_2 * c\)</li></ul><table><tr><td>$$|x|$$</td></tr></table>", 2),
        (r"<pre>re.sub(r'\(a\)', '$$1$$')</pre><code>\(x\)</code> $x$", 0),
    ],
)
def test_tex_becomes_maths(source, formulas):
    html = shown(source)
    assert html.count("<math") == formulas
    assert "bad-maths" not in html


def test_markdown_keeps_its_maths_and_emphasis():
    html = shown(r"**Is** \(a_1 * b_2 * c\) `\(x\)` $5?", "markdown")
    assert html.startswith('<p><strong>Is</strong> <span class="math">')
    assert html.endswith(r"<code>\(x\)</code> $5?</p>")


@pytest.mark.parametrize(
    "source",
    [
        "<pre>if a &lt; b:\n    s = f'${x}*{y}*'</pre>",
        "<pre><code><span>if a &lt; b:</span><br>&nbsp; &nbsp; s = f'${x}*{y}*'</code></pre>",
        "<code>if a < b:\n    s = f'${x}*{y}*'</code>",
        "<p>if a &lt; b:<br>&nbsp; &nbsp; s = f'${x}*{y}*'</p>",
        "<p>if a &lt; b:\n    s = f'${x}*{y}*'</p>",
        "<div>if a &lt; b:</div>\n  <div><span>    s = </span>f'${x}*{y}*'</div>",
        "<div>if a &lt; b:</div><div>&nbsp;&nbsp;&nbsp;&nbsp;s = f'${x}*{y}*'</div>",
    ],
)
def test_indented_python_stays_indented(source):
    text = unescape(re.sub("<[^>]*>", "", shown(source))).replace("\xa0", " ")
    assert text.strip() == "if a < b:\n    s = f'${x}*{y}*'"


@pytest.mark.parametrize("text", ["<p>", "a<b and b>c", "list<int>", "<class 'int'>"])
def test_angle_brackets_in_typed_text_are_text(text):
    assert words(shown(text, "moodle")) == text


@pytest.mark.parametrize("form", ["html", "markdown", "moodle"])
def test_nothing_that_runs_is_even_stored(form):
    source = """<p onclick="run()">Hi<script>run()</script><a href="javascript:run()">x</a>
<img src=x onerror="run()"><iframe src="run()"></iframe><style>p{run()}</style></p>"""
    assert "run()" not in to_markdown(source, form, Draft(None))


def test_a_plain_list_stays_compact():
    markdown = to_markdown("<ul><li>a</li><li><b>b</b></li></ul>", "html", Draft(None))
    assert markdown == "<ul>\n<li>a</li>\n<li><b>b</b></li>\n</ul>"


def test_python_right_below_a_line_of_markdown_keeps_its_lines():
    html = shown("What is *printed*?\n    for i in range(2):\n        print(i)", "markdown")
    assert "<em>printed</em>" in html
    assert "for i in range(2):\n    print(i)" in re.sub("<[^>]*>", "", html)
    assert "<pre" not in shown("- Loops:\n  - for:\n    - nested", "markdown")
