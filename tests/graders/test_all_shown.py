"""The corpus of tasks with no hidden check."""

import tomllib
from pathlib import Path

import pytest

from exercises.loader import load_task

FILES = sorted(Path(__file__).with_name("corpus").glob("all-shown/*/*.toml"))


@pytest.mark.thorough
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_exactly_the_programs_marked_as_misjudged_are(sandbox, tmp_path, file):
    entry = tomllib.loads(file.read_text(encoding="utf-8"))
    (tmp_path / "task.toml").write_text(entry["task"], encoding="utf-8")
    (tmp_path / "solution.py").write_text(entry["solution"], encoding="utf-8")
    question, programs = load_task(tmp_path).question, entry["program"]
    misjudged = [p for p in programs if question.grade(p["source"], sandbox).passed != p["right"]]
    assert misjudged == [program for program in programs if program.get("misjudged")]
