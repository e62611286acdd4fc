import tomllib
from functools import cache
from pathlib import Path

import pytest

from exercises.loader import BUNDLED, load_task
from graders.text import decode

CORPUS = Path(__file__).with_name("corpus")
PROGRAMS = {
    (file.name.partition(".")[0], program["name"]): program
    for file in sorted(CORPUS.glob("*.toml"))
    for program in tomllib.loads(file.read_text(encoding="utf-8"))["program"]
}
SAVED_FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.replace("→", "->").encode("cp1252"),
    "cp1252, declared": lambda text: f"# coding: cp1252\n{text}".replace("→", "->").encode(
        "cp1252"
    ),
}


@cache
def question(task):
    own = CORPUS / "tasks" / task
    return load_task(own if own.is_dir() else next(BUNDLED.glob(f"*/{task}"))).question


def assert_graded_as_labelled(verdict, program):
    feedback = verdict.report("en")
    assert (verdict.score == 1) == program["right"], feedback
    if program["right"] or "mistake" in program:
        assert feedback["mistake"] == program.get("mistake"), feedback


@pytest.mark.parametrize(
    ("task", "name"),
    [
        pytest.param(*key, marks=[pytest.mark.thorough] if program.get("slow") else [])
        for key, program in PROGRAMS.items()
    ],
)
def test_a_program_gets_the_verdict_and_the_mistake_of_its_label(sandbox, task, name):
    program = PROGRAMS[task, name]
    assert_graded_as_labelled(question(task).grade(program["source"], sandbox), program)


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize(
    "name", ["german names and lines", "decimal commas", "gut and schlecht exchanged"]
)
def test_the_way_a_file_is_saved_does_not_change_its_verdict(sandbox, name, form):
    program = PROGRAMS["bad-reviews", name]
    source = decode(SAVED_FORMS[form](program["source"]))
    assert_graded_as_labelled(question("bad-reviews").grade(source, sandbox), program)
