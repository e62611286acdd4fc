"""The whole lesson in a browser, with no mouse: only Tab brings the focus anywhere."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browsing import once_there, press

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
WORDS = {
    "en": {"done": "11 of 11 tasks solved", "tilted": "7.31", "right": "That is right."},
    "de": {"done": "11 von 11 Aufgaben gelöst", "tilted": "7,31", "right": "Das ist richtig."},
}


def write(field, text):
    press(field, "ControlOrMeta+a")
    field.page.keyboard.insert_text(text)


def program(part, source):
    write(part.locator(".cm-content"), source)
    part.page.keyboard.press("Escape")


def pick(card, value):
    press(card.locator("[name=pick]:checked").or_(card.locator("[name=pick]").first).last, "Space")
    for _ in range(card.locator("[name=pick]").count()):
        if card.locator("[name=pick]:checked").input_value() != value:
            card.page.keyboard.press("ArrowDown")


def submit(card, tone):
    press(card.locator(".submit"), "Enter")
    card.locator(f".judged .verdict.{tone}").wait_for()


def assert_accessible(page, part="html"):
    # The listings' thousands of words would take most of the time, and tasks have the same colours.
    context = {"include": [part], "exclude": [".as-written code"]}
    found = Axe().run(page, context, {"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def edit_a_listing(listing):
    press(listing.locator(".edit"), "Enter")
    write(listing.locator(".cm-content"), "print(len(honest) * 100)")
    listing.page.keyboard.press("ControlOrMeta+Enter")
    once_there(listing.locator(".feedback")).to_have_text("1200")
    listing.page.keyboard.press("Escape")
    press(listing.locator(".reset"), "Enter")
    expect(listing.locator(".as-written")).to_be_visible()


def play_with_figures(figures, words):
    epochs, outlier, steps, threshold = (figures.nth(index) for index in range(4))
    press(epochs.get_by_role("slider"), "End")
    expect(epochs.locator("dd").first).to_have_text(re.compile("0.2897"))
    line = outlier.locator(".mark.curve.purple").first
    before = line.get_attribute("d")
    press(outlier.get_by_role("switch"), "Space")
    expect(outlier.locator("dd").first).to_have_text(words["tilted"])
    expect(line).not_to_have_attribute("d", before)
    press(steps.get_by_role("button").last, "Enter", "ArrowRight")
    expect(steps.locator(".captions > :visible")).to_have_text(re.compile("3.13"))
    press(steps.get_by_role("slider"), "End")
    expect(steps.locator(".count")).to_have_text("8 / 8")
    press(threshold.get_by_role("slider"), "End")
    expect(threshold.locator("dd").last).to_have_text(re.compile(r"^0 \w+ 12$"))


def predict_and_trace(card):
    said = []
    numbers = {"print": said.append}
    exec(card.locator("form pre").inner_text(), numbers)
    write(card.locator("[name=answer]"), "no idea")
    submit(card, "bad")
    expect(card.locator(".stakes")).to_contain_text("50")
    expect(card.locator(".trace")).to_have_count(0)
    write(card.locator("[name=answer]"), "\n".join(said))
    submit(card, "good")
    expect(card.locator("header .badge")).to_contain_text("50")
    press(card.locator(".trace"), "Enter")
    press(card.locator("kreide-tracer").get_by_role("slider"), "End")
    expect(card.locator("kreide-tracer .output")).to_have_text("\n".join(said))
    expect(card.locator("kreide-tracer table")).to_contain_text(str(numbers["payments"]))


def write_a_program(card, task, language):
    wrong = next(wrong for wrong in task.question.mistakes if wrong.mistake.name == "sum-not-mean")
    press(card.locator(".take-hint"), "Enter")
    once_there(card.locator(".hint")).to_be_focused()
    program(card, wrong.source)
    submit(card, "bad")
    expect(card.locator(".mistake")).to_contain_text(wrong.mistake.title[language])
    card.locator(".model").scroll_into_view_if_needed()
    once_there(card.locator(".model dd")).to_have_text(re.compile("0.466"))
    press(card.locator(".checks .trace").first, "Enter")
    once_there(card.locator("kreide-tracer [aria-current]")).to_contain_text("w = b = 0.0")

    program(card, task.question.solution)
    submit(card, "good")
    card.locator(".model").scroll_into_view_if_needed()
    once_there(card.locator(".model dd")).to_have_text(re.compile("0.000"))
    press(card.locator(".show-solution"), "Enter")
    once_there(card.locator(".solution")).to_contain_text("grad_w / len(xs)")
    press(card.locator(".show-history"), "Enter")
    press(card.locator(".attempt summary").last, "Enter")
    press(card.locator(".attempt [data-restore]"), "Enter")
    expect(card.locator("textarea")).to_have_value(wrong.source)
    expect(card.locator(".cm-content")).to_be_focused()
    card.page.keyboard.press("Escape")


def leave_and_return(page):
    contents = page.locator("[popovertarget]")
    if contents.is_visible():
        press(contents, "Enter")
        assert_accessible(page, ".contents")
    with page.expect_response(lambda reply: "one-line" in (reply.request.post_data or "")):
        press(page.locator("#entry-task-one-line"), "Enter")
    expect(page.locator("#entry-task-one-line")).to_have_attribute("aria-current", "location")
    page.goto("/")
    press(page.locator(".lessons .primary"), "Enter")
    page.wait_for_url("**/logistic-regression#task-one-line")
    expect(page.locator("#title-task-one-line")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("language", "width", "scheme"),
    [
        ("en", 1280, "light"),
        pytest.param("de", 360, "dark", marks=pytest.mark.thorough),
        pytest.param("de", 1280, "dark", marks=pytest.mark.thorough),
        pytest.param("en", 360, "light", marks=pytest.mark.thorough),
    ],
)
def test_the_lesson_can_be_done_by_keyboard(sit_down, task, sandbox, language, width, scheme):
    page = sit_down(width, locale=language, color_scheme=scheme, reduced_motion="reduce")
    page.goto("/")
    assert_accessible(page)
    press(page.locator('.button[href$="logistic-regression"]'), "Enter")
    page.wait_for_url("**/logistic-regression")
    leave_and_return(page)
    page.evaluate("window.samePage = true")

    def card(name):
        return page.locator(f"#task-{name}")

    def choose_right(name):
        pick(card(name), task(name).question.key(sandbox))
        submit(card(name), "good")

    edit_a_listing(page.locator("kreide-listing").nth(5))
    play_with_figures(page.locator("kreide-figure"), WORDS[language])
    write(card("one-line").locator("[name=answer]"), "sigmoid(b + x * w)")
    submit(card("one-line"), "good")
    expect(card("one-line").locator(".verdict")).to_contain_text(WORDS[language]["right"])
    predict_and_trace(card("predict-decisions"))

    pick(card("friday-bug"), "10")
    expect(card("friday-bug").locator("[name=answer]")).to_have_value("p = 1 / 1 + math.exp(-z)")
    write(card("friday-bug").locator("[name=answer]"), "p = 1 / (1 + math.exp(-z))")
    submit(card("friday-bug"), "good")
    press(card("friday-bug").locator(".trace"), "Enter")
    once_there(card("friday-bug").locator("kreide-tracer table")).to_contain_text("usual_euros")

    write_a_program(card("bad-reviews"), task("bad-reviews"), language)
    write(card("review-threshold").locator("[name=answer]"), "0,1")
    submit(card("review-threshold"), "good")
    press(card("review-stars").locator(".submit"))
    program(card("review-stars"), task("review-stars").question.solution)
    submit(card("review-stars"), "good")
    for name in (f"quiz-{number}" for number in range(1, 5)):
        choose_right(name)
    press(card("quiz-4").locator(".show-solution"), "Enter")
    expect(card("quiz-4").locator(".solution li")).to_have_count(4)
    # Once, as it is slow: every state is on the page now, from an untouched task to a trace.
    assert_accessible(page)
    choose_right("quiz-5")

    expect(page.locator("#progress")).to_have_text(WORDS[language]["done"])
    expect(page.locator("#contents .solved")).to_have_count(11)
    assert page.evaluate("window.samePage")
    assert page.complaints == []
