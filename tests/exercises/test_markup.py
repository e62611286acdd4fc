import re

import pytest

from exercises.markup import around_gaps, highlight, to_html, to_inline_html


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<div><script>alert(1)</script></div>",
        "<img src=x onerror=alert(1)>",
        '<a href="javascript:alert(1)">x</a>',
        '<p style="position: fixed" hx-post="/x" id="main">x</p>',
        r"$\text{<img src=x onerror=alert(1)>}$",
        r"$\href{javascript:alert(1)}{x} \style{color:red}{y}$",
        "| a |\n|--:|\n| 1 |",
    ],
)
def test_nothing_active_or_styled_comes_through(markdown):
    tags = " ".join(re.findall("<[^>]*>", to_html(markdown)))
    assert not re.search("script:|<script|onerror|style=|hx-|id=", tags)


def test_maths_becomes_mathml_and_money_stays_money():
    assert "<mfrac>" in to_html(r"$\frac{1}{2}$")
    assert '<math display="block">' in to_html("$$x$$")
    assert to_inline_html("from $5 to $10") == "from $5 to $10"


def test_a_decimal_comma_stays_within_its_number():
    assert "<mn>0,05</mn><mo>,</mo><mn>1</mn>" in to_html("$0{,}05, 1$")


def test_angle_brackets_that_are_no_html_stay_visible():
    assert to_inline_html("list<int> <b>x</b>") == "list&lt;int&gt; <b>x</b>"


def test_relative_images_are_found_under_the_base():
    html = to_html("![a](a.png) ![b](../b.png) [c](#top)", "/files/lesson/task")
    urls = re.findall('(?:src|href)="([^"]*)', html)
    assert urls == ["/files/lesson/task/a.png", "/files/lesson/b.png", "#top"]


def test_several_paragraphs_keep_their_tags_inline():
    assert to_inline_html("a\n\nb") == "<p>a</p>\n<p>b</p>"


def test_highlighting_keeps_the_lines():
    lines = highlight('\nx = """<b>\n"""\n').splitlines()
    assert len(lines) == 3
    assert "&lt;b&gt;" in lines[1]


def test_a_gap_may_stand_in_code_or_a_table_but_never_within_a_tag():
    text = '```py\nx = {#1}\n```\n\n| a |\n|---|\n| {#2} |\n\n<img alt="> {#3}">'
    before, between, after, end = around_gaps(text)
    assert "<pre" in before
    assert between.endswith("<td>")
    assert "<img" in after
    assert end == ""


def test_sets_of_numbers_show_however_they_are_spaced():
    assert to_html(r"$\mathbb {R} \mathbb R \mathbb{R}$").count("ℝ") == 3


def test_a_signed_decimal_and_its_full_stop_are_set_as_one():
    html = to_html("$b = -0{,}5$.")
    assert '<mo form="prefix">−</mo><mn>0,5</mn></mrow></math>.</span>' in html
