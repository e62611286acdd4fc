import json
import re
import subprocess
import sys

import openpyxl
import pytest
from click.testing import CliRunner

from app.cli import main
from tests.serving import KREIDE


def kreide(school, *arguments, **options):
    return CliRunner().invoke(main, [*map(str, arguments), "--data", str(school.folder)], **options)


def test_roster_gives_codes_to_newcomers_alone(school):
    first = kreide(school, "roster", "-", "--json", input="Zoë Weiß")
    again = kreide(school, "roster", "-", "--json", input="Zoë Weiß\nAda King")
    assert [bool(row["code"]) for row in json.loads(again.stdout)] == [False, True]
    (zoe,) = json.loads(first.stdout)
    assert zoe["name"] == "Zoë Weiß"
    assert school.client("/sign-in", code=zoe["code"]).get("/").status_code == 200


def test_with_several_classes_one_must_be_named(school, tmp_path):
    assert "No class is called" in kreide(school, "roster", "-", "--class", "b", input="Ada").stderr
    kreide(school, "roster", "-", "--class", "10b", "--create", input="Ada")
    assert "--class: My class, 10b" in kreide(school, "export").stderr
    assert "Ada" not in kreide(school, "export", "--class", "kreide").stdout
    file = tmp_path / "grades.xlsx"
    kreide(school, "export", "--class", "10b", "--format", "xlsx", "--scale", "1-6", "-o", file)
    header, row = openpyxl.load_workbook(file).active.values
    assert (header[-1], row[0]) == ("grade", "Ada")


@pytest.mark.sqlite
def test_a_command_loads_neither_the_pages_nor_alembic_nor_a_course_that_it_does_not_need(school):
    (school.folder / "course.txt").write_text("a course that has been moved")
    command = [sys.executable, "-X", "importtime", "-m", "app", "access", "--data", school.folder]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = set(re.findall(r"\| +(\S+)$", done.stderr, re.MULTILINE))
    assert "sqlalchemy" in loaded
    assert not loaded & {"alembic", "app.learn", "app.teach", "exercises.loader"}


def test_an_instructor_regains_access_from_the_terminal(school):
    lost = school.instructor()
    token = re.search("token=(.*)", kreide(school, "access", "--sign-out").stdout)[1]
    regained = school.client("/instructor", token=token)
    assert [one.get("/teach/classes").status_code for one in (lost, regained)] == [302, 200]
    assert "No instructor is called" in kreide(school, "access", "Kim").stderr


@pytest.mark.sqlite
def test_restore_will_not_pull_the_data_from_under_a_server(school, tmp_path):
    school.enrol()
    file = kreide(school, "backup", tmp_path).stdout.strip()
    command = [*KREIDE, "restore", file, "--data", school.folder, "--replace"]
    assert "Kreide is running" in subprocess.run(command, capture_output=True, text=True).stderr
