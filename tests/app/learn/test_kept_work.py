"""Work is never lost, in either language, at either width, and with no mouse."""

import re
import shutil
import socket

import pytest
from playwright.sync_api import expect

from app.translations.catalogues import catalogue
from exercises.loader import BUNDLED, load_course
from tests.browsing import once_there, press

LESSON = "/lessons/logistic-regression"
TEXT = """# Short

```python
print(1)
```

```python
print(2)
```

::task review-threshold

::task quiz-1
"""


@pytest.fixture(scope="module")
def short_course(tmp_path_factory):
    """These tests load the page again and again, and the real lesson takes long to lay out."""
    lesson = tmp_path_factory.mktemp("short") / "logistic-regression"
    for name in "quiz-1", "review-threshold", "bad-reviews":
        shutil.copytree(BUNDLED / lesson.name / name, lesson / name)
    (lesson / "lesson.md").write_text(TEXT, encoding="utf-8")
    return load_course(lesson.parent)


@pytest.fixture
def school(open_school, short_course):
    return open_school(short_course)


@pytest.fixture(
    params=[("de", 360), pytest.param(("en", 1280), marks=pytest.mark.thorough)], ids=str
)
def page(sit_down, request):
    language, width = request.param
    page = sit_down(width, locale=language)
    page.says = catalogue(language).gettext
    page.goto(f"{LESSON}#task-review-threshold")
    page.locator("#task-review-threshold:defined").wait_for()
    return page


def number(page):
    return page.locator("#task-review-threshold [name=answer]")


def saved(page):
    return page.locator("#task-review-threshold .saved")


def sign_in(page, code):
    page.locator("[name=code]").fill(code)
    page.keyboard.press("Enter")
    page.locator("[name=code]").wait_for(state="detached")


def test_an_edited_listing_is_kept_until_it_is_reset(page):
    listing = page.locator("kreide-listing").nth(1)
    listing.locator(".edit").click()
    listing.locator(".cm-content").fill("print(6 * 7)")
    expect(listing.locator(".saved")).to_have_text(page.says("Draft saved"))
    page.reload()
    listing.locator(".run").click()
    once_there(listing.locator(".feedback")).to_have_text("42")
    assert page.locator("kreide-listing form").count() == 1
    listing.locator(".reset").click()
    page.reload()
    page.locator("#task-review-threshold:defined").wait_for()
    assert page.locator("kreide-listing form").count() == 0


def test_a_draft_survives_a_reload_and_a_restart(page, school):
    page.locator("#task-quiz-1 [name=pick]").last.press("Space")
    number(page).fill("0.11")
    page.reload()
    expect(number(page)).to_have_value("0.11")
    expect(page.locator("#task-quiz-1 [name=pick]").last).to_be_checked()

    with socket.socket() as placeholder:  # or another test's server could take the port
        placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        school.stop()
        placeholder.bind(("127.0.0.1", school.port))
        number(page).fill("0.12")
        expect(saved(page)).to_have_text(page.says("Kept on this device"))
    school.restart()
    expect(saved(page)).to_have_text(page.says("Draft saved"))
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(number(page)).to_have_value("0.12")


def test_a_draft_outlasts_its_sign_in_and_is_hidden_from_the_next_person(page, school):
    page.context.clear_cookies()
    number(page).fill("my secret")
    once_there(page.locator("#trouble")).to_contain_text(
        page.says("Your sign-in has expired. Your answers are kept.")
    )
    [kept] = page.evaluate("Object.values(localStorage)")
    assert b"my secret" not in bytes.fromhex(kept)

    other_tab = page.context.new_page()
    other_tab.goto(LESSON)
    page.wait_for_url(re.compile("sign-in"))
    sign_in(other_tab, school.enrol())
    expect(other_tab.locator("kreide-task:defined").first).to_be_attached()
    expect(number(other_tab)).to_have_value("")

    page.context.clear_cookies()
    page.goto(LESSON)
    sign_in(page, page.code)
    expect(number(page)).to_have_value("my secret")
    expect(saved(page)).to_have_text(page.says("Draft saved"))
    assert page.evaluate("localStorage.length") == 0


def test_signing_out_clears_the_other_tabs_and_the_way_back(page):
    number(page).fill("my secret")
    once_there(saved(page)).to_have_text(page.says("Draft saved"))
    other_tab = page.context.new_page()
    other_tab.goto(LESSON)
    expect(number(other_tab)).to_have_value("my secret")
    page.locator(".masthead form button").press("Enter")
    for tab in (page, other_tab):
        tab.locator("[name=class_code]").wait_for()
    assert page.evaluate("localStorage.length") == 0
    page.go_back()
    assert "my secret" not in page.content()


def test_an_answer_whose_reply_is_lost_is_sent_again_and_counted_once(page, task):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    card = page.locator("#task-quiz-1")
    wrong = next(option for option in task("quiz-1").question.options if not option.right)
    card.locator(f'[value="{wrong.id}"]').press("Space")
    page.route("**/attempts", lose_the_reply, times=1)
    press(card.locator(".submit"), "Enter")
    card.locator(".verdict.bad").wait_for()
    with page.expect_response("**/attempts"):
        press(card.locator(".submit"), "Enter")
    expect(card.locator(".submit")).to_be_enabled()
    press(card.locator(".show-history"), "Enter")
    expect(card.locator(".attempt")).to_have_count(1)
    expect(card.locator(".stakes")).to_contain_text("50")


def test_a_file_can_be_opened_and_what_it_replaced_brought_back(page):
    card = page.locator("#task-bad-reviews")
    card.locator("kreide-editor").scroll_into_view_if_needed()
    card.locator(".cm-content").fill("an_hour_of_work = 1")
    with page.expect_file_chooser() as chooser:
        card.locator(".open-file").press("Enter")
    file = {"name": "mine.py", "mimeType": "text/x-python", "buffer": "größe = 1".encode("cp1252")}
    chooser.value.set_files(file)
    expect(card.locator(".cm-content")).to_have_text("größe = 1")
    card.locator(".undo").press("Enter")
    expect(card.locator(".cm-content")).to_have_text("an_hour_of_work = 1")
