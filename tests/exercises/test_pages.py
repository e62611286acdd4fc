import pytest

from exercises.loader import load_course
from exercises.pages import render_lesson, run_listing
from graders.sandbox.backend import NoSandbox

LESSON = """
    # Title
    ```python hidden
    w = 1234.5
    ```
    ## One
    ```python
    b = w * 2
    print(b)
    ```
    So {{ w :,.2f }}, {{b:.0f}}, ${{ w }}^{{2}}$ and `{{ w }}`. ![plot](plot.png)
    ```python static
    not run
    ```
    ```python raises
    b / 0
    ```
"""


@pytest.fixture
def lesson(write):
    return load_course(write({"a/lesson.en.md": LESSON, "a/lesson.de.md": LESSON})).lessons["a"]


def test_listings_share_their_names_and_show_their_output(lesson, sandbox):
    page = render_lesson(lesson, "en", sandbox)
    opening, section = page.sections
    listings = [(b.number, b.output, b.runs) for b in section.blocks if b.kind == "listing"]
    assert (opening.blocks, section.title, page.errors) == ([], "One", [])
    assert listings[:2] == [(1, "2469.0\n", True), (2, "", False)]
    assert listings[2][1].startswith("ZeroDivisionError")


@pytest.mark.parametrize(("language", "figure"), [("en", "1,234.50"), ("de", "1.234,50")])
def test_fields_are_computed_and_written_as_the_language_does(lesson, sandbox, language, figure):
    html = render_lesson(lesson, language, sandbox, "/files/a").sections[1].blocks[1].html
    assert f"So {figure}, 2469, " in html
    assert "<mn>1234" in html
    assert "<code>{{ w }}</code>" in html
    assert 'src="/files/a/plot.png"' in html


def test_an_edited_listing_runs_after_those_above_it(lesson, sandbox):
    assert run_listing(lesson, "en", 3, "print(b + 1)", sandbox).output == "2470.0\n"
    assert run_listing(lesson, "en", 1, "print(b)", sandbox).error.type == "NameError"


def test_one_language_serves_every_reader(write, sandbox):
    lesson = load_course(write({"a/lesson.de.md": "# Hallo\n{{ 1 / 2 }}"})).lessons["a"]
    page = render_lesson(lesson, "en", sandbox)
    assert (page.title, page.sections[0].blocks[0].html) == ("Hallo", "<p>0,5</p>\n")


def test_a_lesson_can_be_read_where_no_code_can_run(lesson):
    page = render_lesson(lesson, "en", NoSandbox("nothing confines"))
    assert "So ?, ?" in page.sections[1].blocks[1].html
    assert "nothing confines" in page.errors[0].cause


def test_listings_are_confined(write, sandbox, tmp_path):
    text = f"# A\n```python\nx = 1\nprint(open({str(tmp_path / 'decoy')!r}).read())\n```"
    lesson = load_course(write({"a/lesson.md": text, "../decoy": "secret"})).lessons["a"]
    [error] = render_lesson(lesson, "en", sandbox).errors
    assert error.line == 4
    assert "PermissionError" in error.cause
