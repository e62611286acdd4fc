"""The main job, as a user installs it: into an empty environment, away from this checkout."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import serving

ROOT = Path(__file__).parents[2]
WITH_NUMPY = """
import numpy as np
def sigmoid(z):
    return 1 / (1 + np.exp(-z))
def train_logistic(xs, ys, rate, epochs):
    inputs, weights = np.c_[xs, np.ones(len(xs))], np.zeros(2)
    for _ in range(epochs):
        weights -= rate * (sigmoid(inputs @ weights) - ys) @ inputs / len(xs)
    return weights
words = [0, 0, 1, 0, 2, 0, 1, 0, 1, 3, 2, 3, 4, 1, 5, 3, 2, 4]
w, b = train_logistic(words, [0] * 10 + [1] * 8, 0.5, 2000)
for n, p in enumerate(sigmoid(w * np.arange(6) + b)):
    print(f"schlechte Wörter: {n} -> {p:.2f}, {'schlecht' if p >= 0.5 else 'gut'}")
"""


def install(source, folder):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    what = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        [what] = folder.glob("*.whl")
    venv.create(folder / "env", symlinks=True)
    into = ["--python", folder / "env/bin/python"]
    subprocess.run([*pip, *into, "install", "-c", ROOT / "requirements.txt", what], check=True)
    return [folder / "env/bin/kreide"]


def answer(page, name, tone="good", pick=None, text=None, program=None):
    card = page.locator(f"#task-{name}")
    card.scroll_into_view_if_needed()
    if pick:
        card.locator(f'[name=pick][value="{pick}"]').check(force=True)
    if text:
        card.locator("[name=answer]").fill(text)
    if program:
        card.locator(".cm-content").press("ControlOrMeta+a")
        page.keyboard.insert_text(program)
    with page.expect_response("**/attempts"):
        card.locator(".submit").click()
    expect(card.locator(f".judged .verdict.{tone}")).to_be_visible()


@pytest.mark.installs
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_learner_does_the_lesson_and_the_instructor_sees_it_after_a_restart(
    source, tmp_path, chromium, task, sandbox
):
    place = {"kreide": install(source, tmp_path), "cwd": tmp_path}
    with serving("data", **place) as server, chromium.new_context() as browser:
        browser.set_default_timeout(60_000)
        page = browser.new_page()
        page.goto(server.url)
        page.get_by_label("Class code").fill(server.class_code)
        page.get_by_label("Your name").fill("Zoë Weiß")
        page.get_by_role("button", name="Join the class").click()
        page.get_by_role("button", name="I have noted it").click()
        page.locator('.button[href$="logistic-regression"]').click()

        answer(page, "one-line", text="1 / (1 + math.exp(-b - w * x))")
        said = []
        exec(page.locator("#task-predict-decisions form pre").inner_text(), {"print": said.append})
        answer(page, "predict-decisions", text=", ".join(said))
        line, _, repair = task("friday-bug").question.key(sandbox).partition(":")
        answer(page, "friday-bug", pick=line, text=repair)
        for program in (task("bad-reviews").question.solution, WITH_NUMPY):
            answer(page, "bad-reviews", "bad", program=program.replace(" / len(xs)", ""))
            expect(page.locator("#task-bad-reviews .judged .mistake")).to_contain_text("average")
            answer(page, "bad-reviews", program=program)
        answer(page, "review-threshold", text="0,1")
        answer(page, "review-stars", program=task("review-stars").question.solution)
        for name in (f"quiz-{number}" for number in range(1, 6)):
            answer(page, name, pick=task(name).question.key(sandbox))

    with serving("data", **place) as server, chromium.new_context() as browser:
        page = browser.new_page()
        page.goto(server.link)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="Scores", exact=True).click()
        cells = page.get_by_role("row").filter(has_text="Zoë Weiß").get_by_role("link")
        expect(cells.filter(has_text="100%")).to_have_count(11)
        page.locator('tbody a[href$="bad-reviews"]').click()
        expect(page.locator("main")).to_contain_text("np.ones(len(xs))")
