"""`kreide new` and `kreide check`."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import main
from exercises.kinds import KINDS
from exercises.loader import load_course
from tests.manual import blocks


@pytest.fixture
def kreide(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("exercises.checker.answers.VARIANTS", 10)
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def test_a_new_course_with_every_kind_of_task_is_sound(kreide):
    kreide("new course c")
    kreide("new lesson c/second")
    for kind in KINDS:
        assert kreide(f"new task c/second/{kind} --kind {kind}").exit_code == 0
    result = kreide("check c --strict")
    assert result.output == f"2 lessons, {len(KINDS) + 2} tasks, 0 errors, 0 warnings\n"
    assert {task.kind for task in load_course(Path("c")).tasks.values()} == set(KINDS)


def test_new_overwrites_nothing(kreide):
    write("c/a/t/solution.py", "mine")
    for line in ("new course c", "new lesson c/a", "new task c/a/t"):
        result = kreide(line)
        assert result.exit_code == 1
        assert "already holds files" in result.output
    assert [file.read_text(encoding="utf-8") for file in Path().rglob("*.*")] == ["mine"]


def test_a_task_is_not_started_where_it_would_break_the_course(kreide):
    kreide("new course c")
    assert "new task c/first-lesson/t --kind code" in kreide("new task c/t").output
    assert not Path("c/t").exists()


def test_an_unknown_kind_makes_nothing(kreide):
    assert 'did you mean "choice"' in kreide("new task t --kind choise").output
    assert not Path("t").exists()


def test_all_errors_are_reported_at_once(kreide):
    write("c/a/lesson.md", "# A\n```python\nx\n```")
    write("c/a/t/task.toml", 'kind = "number"\nanswr = 1')
    result = kreide("check c")
    assert result.exit_code == 1
    assert f"{Path('c/a/t/task.toml')}:2: error: unknown key" in result.output
    assert f"{Path('c/a/lesson.md')}:3: error: this listing fails" in result.output


@pytest.mark.parametrize("target", ["my-course", "my-course/python", "my-course/python/adult"])
def test_a_surviving_mutant_fails_only_a_strict_check(kreide, target):
    task = "my-course/python/adult"
    write("my-course/python/lesson.md", "# Python")
    write(f"{task}/solution.py", "def is_adult(age):\n    return age >= 18\n")
    write(
        f"{task}/task.toml",
        'kind = "code"\n[[check]]\nhidden = true\ncalls = ["is_adult(5)", "is_adult(40)"]',
    )
    lenient, strict = kreide(f"check {target}"), kreide(f"check {target} --strict")
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    [shown] = [block.text for block in blocks("authoring") if ": warning: " in block.text]
    assert shown in lenient.output.replace("\\", "/")
