import html
import re

import pytest

from exercises.loader import BUNDLED, load_course
from exercises.pages import render_lesson


@pytest.fixture(scope="session")
def bundled():
    return load_course(BUNDLED)


@pytest.fixture
def grade(bundled, sandbox):
    return lambda task, answer, variant=0: bundled.tasks[task].question.grade(
        answer, sandbox, variant
    )


@pytest.fixture
def judge(grade):
    """Sums a verdict up as "right", the name of the mistake, or "wrong"."""

    def judge(task, answer, variant=0):
        verdict = grade(task, answer, variant)
        assert verdict.counts
        return "right" if verdict.passed else verdict.mistake.name if verdict.mistake else "wrong"

    return judge


@pytest.fixture
def read(bundled, sandbox):
    """Gives a section's prose as plain text, and the numbers on each line that it prints."""

    def read(lesson, section, language):
        page = render_lesson(bundled.lessons[lesson], language, sandbox)
        assert page.errors == []
        blocks = page.sections[section].blocks
        prose = " ".join(block.html for block in blocks if block.kind == "prose")
        output = "".join(block.output for block in blocks if block.kind == "listing")
        lines = [" ".join(re.findall(r"-?\d+(?:\.\d+)?", line)) for line in output.splitlines()]
        words = html.unescape(re.sub("<[^>]+>", "", prose)).split()
        return " ".join(words), [line for line in lines if line]

    return read
