"""The editor, dragging, and the page's weight."""

import re
import threading

import pytest
from playwright.sync_api import expect

from app.services.learning import submissions
from graders.kinds.number import Number
from tests.browsing import once_there

LESSON = "/lessons/logistic-regression"
DROP = """async (card, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "mine.py"));
    card.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, clientY: 400 }));
}"""
TRANSFERS = """() => performance.getEntries()
    .filter((entry) => "transferSize" in entry).map((entry) => [entry.name, entry.transferSize])"""


@pytest.fixture
def page(sit_down):
    page = sit_down()
    page.goto(f"{LESSON}#task-review-threshold")
    return page


def number(page):
    return page.locator("#task-review-threshold [name=answer]")


def test_lessons_are_light_and_their_files_are_cached(sit_down, bundled):
    page = sit_down(locale="de")
    page.goto(LESSON)
    page.evaluate("document.fonts.ready")
    first = dict(page.evaluate(TRANSFERS))
    assert not any("codemirror" in name for name in first)
    assert any("woff2" in name for name in first)
    assert sum(first.values()) <= 150_000

    static = sum(size for name, size in first.items() if "/static/" in name)
    for lesson in bundled.lessons:
        page.goto(f"/lessons/{lesson}")
        later = dict(page.evaluate(TRANSFERS))
        assert not any(size for name, size in later.items() if "/static/" in name)
        assert static + sum(later.values()) <= 150_000
        print(f"{lesson}: {static + sum(later.values()):,} bytes")


def test_dragging_the_threshold_changes_the_errors(page):
    figure = page.locator("kreide-figure").nth(3)
    figure.scroll_into_view_if_needed()
    expect(figure.locator("dd")).to_have_text(["1 of 8", "1 of 12"])
    figure.locator(".grip circle").hover()
    page.mouse.down()
    tick = figure.locator(".axes text", has_text=re.compile(r"^0\.8$")).bounding_box()
    page.mouse.move(tick["x"] + 200, tick["y"], steps=3)
    page.mouse.up()
    expect(figure.locator("dd")).to_have_text(["3 of 8", "0 of 12"])


def test_the_editor_indents_runs_marks_errors_and_takes_files(page, task):
    card = page.locator("#task-bad-reviews")
    card.locator("kreide-editor").scroll_into_view_if_needed()
    card.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("if True:\nprint('<b>')\n")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("prnt(1)")
    expect(card.locator("textarea")).to_have_value("if True:\n    print('<b>')\nprnt(1)")
    card.get_by_role("button", name="Run").click()
    once_there(card.locator(".printed .output")).to_have_text("<b>")
    once_there(card.locator(".faulty")).to_have_text("prnt(1)")
    expect(card.locator(".show-history")).to_have_count(0)

    with page.expect_download() as download:
        card.get_by_role("link", name="Download the starter").click()
    assert download.value.path().read_text("utf-8") == task("bad-reviews").starter["en"]
    card.evaluate(DROP, list('print("Wörter")\r\n'.encode("utf-16")))
    expect(card.locator(".cm-content")).to_have_text('print("Wörter")')
    assert page.complaints == []


def test_what_a_file_or_starting_over_replaces_can_be_brought_back(page, task):
    card = page.locator("#task-bad-reviews")
    card.locator("kreide-editor").scroll_into_view_if_needed()
    card.locator(".cm-content").fill("an_hour_of_work = 1")
    card.locator(".files [data-restore]").click(click_count=2)
    expect(card.locator("textarea")).to_have_value(task("bad-reviews").starter["en"])
    card.locator(".undo").click()
    expect(card.locator(".cm-content")).to_have_text("an_hour_of_work = 1")
    card.evaluate(DROP, list(b"wrong_file = 1"))
    expect(card.locator(".cm-content")).to_have_text("wrong_file = 1")
    card.locator(".undo").click()
    expect(card.locator(".cm-content")).to_have_text("an_hour_of_work = 1")


def test_a_phone_shows_names_line_numbers_and_errors_as_they_are(sit_down):
    page = sit_down(360)
    page.goto("/")
    assert "Zoë Weiß" in page.locator("main").inner_text()
    page.goto(LESSON)
    unseen = page.locator("#task-bad-reviews kreide-editor")
    unseen.evaluate("editor => editor.load()")
    number, line = (unseen.locator(part).last for part in (".cm-gutterElement", ".cm-line"))
    assert number.bounding_box()["y"] == pytest.approx(line.bounding_box()["y"], abs=15)

    listing = page.locator("kreide-listing").first
    listing.locator(".edit").click()
    listing.locator(".cm-content").fill(f"print({'1 + ' * 50}")
    listing.locator(".run").click()
    message = listing.locator(".faulty").evaluate("line => getComputedStyle(line, '::after').width")
    assert 200 < float(message.removesuffix("px")) < 360


def test_code_can_be_edited_when_the_editor_does_not_arrive(page):
    page.route("**/python-editor.js", lambda route: route.abort())
    page.reload()
    listing = page.locator("kreide-listing").first
    listing.locator(".edit").click()
    expect(listing.locator("textarea")).to_be_focused()
    listing.locator("textarea").fill("print(6 * 7)")
    listing.locator(".run").click()
    once_there(listing.locator(".feedback")).to_have_text("42")


def test_a_line_that_is_picked_but_not_repaired_costs_no_try(page):
    card = page.locator("#task-friday-bug")
    card.locator('[value="10"]').check()
    card.locator(".submit").click()
    once_there(page.locator("#trouble")).to_have_text("Repair the line before you submit.")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("p = 1 / (1 + math.exp(-z))")
    page.keyboard.press("Enter")
    once_there(card.locator("header .badge")).to_have_text("Solved")


def test_a_verdict_that_takes_long_arrives_by_itself(page, monkeypatch):
    def grade_when_let(*arguments):
        let.wait(60)
        return grade(*arguments)

    let, grade = threading.Event(), Number.grade
    monkeypatch.setattr(submissions, "LONGEST_WAIT", 0)
    monkeypatch.setattr(Number, "grade", grade_when_let)
    number(page).fill("0.1")
    number(page).press("Enter")
    expect(page.locator("#task-review-threshold .judged")).to_contain_text("is being graded")
    let.set()
    expect(page.locator("#progress")).to_have_text("1 of 11 tasks solved")


def test_language_and_theme_can_be_switched(page):
    page.locator("#theme").click()
    page.locator('.masthead a[href^="/language/de"]').click()
    expect(page.locator("h1")).to_have_text("Klassifikation und logistische Regression")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
