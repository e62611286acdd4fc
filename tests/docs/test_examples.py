"""Each page is followed from top to bottom, in an empty folder."""

import doctest
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from exercises.kinds import KINDS
from exercises.loader import load_course
from tests.manual import LENIENT, ROOT, Terminal, arguments, assert_shown, blocks, steps, write
from tests.serving import KREIDE


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr("exercises.checker.answers.VARIANTS", 10)
    with Terminal(monkeypatch) as terminal:
        yield terminal


def lines(page):
    return [line for block in blocks(page) for line, _ in steps(block)]


def copy_the_clone():
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    for name in listing.split("\0")[:-1]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, name)


def test_the_readmes_demo_starts(terminal):
    _serve, _test, demo = lines("README")
    assert "simulated" in terminal.type(demo)


@pytest.mark.installs
def test_the_readmes_commands_work_in_a_fresh_clone(terminal):
    copy_the_clone()
    serve, test, _demo = (shlex.split(line, comments=True) for line in lines("README"))
    terminal.type(shlex.join(serve), kreide=[sys.executable, serve[1]])
    subprocess.run([sys.executable, *test[1:], "tests/docs/test_names.py"], check=True)


def test_teaching_can_be_followed(terminal):
    terminal.follow(blocks("teaching"))
    assert Path("grades.xlsx").stat().st_size
    assert "Ada King,0017" in terminal.type("kreide export --class 7b --data restored")


def test_authoring_can_be_followed_and_shows_every_kind(terminal):
    terminal.follow(blocks("authoring"))
    assert {task.kind for task in load_course(Path("my-course")).tasks.values()} == set(KINDS)


def test_the_first_task_has_ten_lines():
    first = [block for block in blocks("authoring") if block.file.startswith("my-course/sorting/")]
    assert sum(block.text.count("\n") for block in first) == 10


def test_the_reference_can_be_followed_on_the_readmes_server(terminal):
    terminal.follow(blocks("reference"))
    write("class.csv", "Ada King")
    [learner] = json.loads(terminal.type("kreide roster class.csv --json"))
    assert "/instructor?token=" in terminal.type(lines("README")[0])
    [session] = [block.text for block in blocks("reference") if block.language == "pycon"]
    session = session.replace("http://127.0.0.1:8000", terminal.url).replace("…", "...")
    example = doctest.DocTestParser().get_doctest(session, learner, "the API", None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False, optionflags=LENIENT).run(example)
    assert tried and not failed


def test_the_service_its_sign_in_and_its_nightly_backup_work(terminal):
    """What follows them needs PostgreSQL, and is in tests/app/cluster."""
    terminal.places = {"/srv/course": "course", "/var/lib/kreide": "data", "/var/backups/": ""}
    terminal.type("kreide new course course")
    Path("kreide").mkdir()
    serve, access, backup = (line for line in lines("operations") if "/bin/kreide " in line)
    assert "token" not in terminal.type(serve)
    assert terminal.type(access).startswith("https://kreide.example.org/instructor?token=")
    terminal.type(backup)
    [file] = Path("kreide").iterdir()
    terminal.type(f"kreide restore {file.as_posix()} --data tried")


@pytest.mark.installs
def test_the_service_can_be_installed(terminal, tmp_path):
    copy_the_clone()
    _useradd, *installing = next(blocks("operations")).text.splitlines()
    for line in installing:
        line = line.replace("/opt/kreide", str(tmp_path / "opt")).replace("python3", sys.executable)
        subprocess.run(shlex.split(line, comments=True), check=True)
    terminal.type("kreide serve", kreide=[tmp_path / "opt/bin/kreide"])


@pytest.mark.thorough
def test_a_kind_of_task_can_be_added_as_shown(terminal):
    copy_the_clone()
    here = {"env": os.environ | {"PYTHONPATH": "."}, "encoding": "utf-8"}
    for block in blocks("architecture"):
        if block.file:
            write(block.file, block.text)
        for line, shown in steps(block):
            assert_shown(shown, subprocess.check_output([*KREIDE, *arguments(line)], **here))
    through_pages_and_api = ["-k", "has_its_solution_for_the_instructor or any_kind_of_task"]
    tests = ["tests/app/services/progress", "tests/app/api", *through_pages_and_api]
    subprocess.run([sys.executable, "-m", "pytest", *tests], check=True, **here)
