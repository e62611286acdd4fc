import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from app.cli import main

THRESHOLD = "logistic-regression/review-threshold"


@pytest.fixture
def grade(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def grade(task, *options, **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        return CliRunner().invoke(main, ["grade", task, *files, *options], catch_exceptions=False)

    return grade


def reports(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_a_task_of_two_files_grades_each_file_in_order(grade, tmp_path, jobs):
    (tmp_path / "task.toml").write_text('kind = "code"\n[[check]]\ncalls = ["f()"]')
    (tmp_path / "solution.py").write_text("def f(): return 'größer'", encoding="utf-8")
    slow = "import time\ntime.sleep(0.1)\r\ndef f():\r\n\treturn 'grö' + 'ßer'".encode("cp1252")
    result = grade(".", "--json", "--jobs", jobs, slow=slow, wrong="def f(): pass")
    assert [(r["file"], r["passed"], r["score"]) for r in reports(result)] == [
        ("slow", True, 1),
        ("wrong", False, 0),
    ]
    assert reports(result)[1]["checks"][0].keys() == {"title", "passed", "message"}
    assert result.exit_code == 1


def test_all_passed_is_exit_status_0(grade):
    result = grade(THRESHOLD, a="0,1\n")
    assert (result.exit_code, result.stdout) == (0, "a: 100%\n")


def test_the_mistake_is_named_in_the_language_asked_for(grade):
    assert "gerundet" in grade(THRESHOLD, "--language", "de", a="0.20").stdout


def test_a_known_mistake_scores_a_float_like_any_other_answer(grade):
    assert '"score": 0.0, "mistake": "rounded-up"' in grade(THRESHOLD, "--json", a="0.2").stdout


def test_a_file_that_cannot_be_read_is_no_zero_and_stops_no_other(grade):
    result = grade(THRESHOLD, "missing", "--json", huge="1" * 500_000, fine="0.1")
    assert [report["score"] for report in reports(result)] == [None, 1, None]
    assert "more than 100000 characters" in reports(result)[0]["error"]
    assert result.exit_code == 2


def test_an_unknown_or_broken_task_is_exit_status_2(grade, tmp_path):
    assert grade("no/such-task", a="1").exit_code == 2
    (tmp_path / "task.toml").write_text('kind = "code"\n[[check]]\ncalls = ["g()"]')
    (tmp_path / "solution.py").write_text("def f(): pass")
    result = grade(".", a="1")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "The solution fails on g()" in result.stderr


def test_help_does_not_wait_for_the_large_libraries():
    script = "import sys, app.cli; print({'flask', 'sqlalchemy', 'pydantic'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
