"""The term's class and clock, with a course that has a task of every kind."""

import shutil

import pytest

from tests.app.term import EXAMPLES


@pytest.fixture
def course(tmp_path):
    lesson = shutil.copytree(EXAMPLES, tmp_path / "course/means")
    (lesson / "lesson.md").write_text("# Averages\n", encoding="utf-8")
    return lesson.parent
