import shlex

import pytest
from click.testing import CliRunner

from app.cli import main


@pytest.mark.parametrize("script", [None, "my clone/run.py"])
def test_a_suggested_command_can_be_pasted(script, tmp_path, monkeypatch):
    monkeypatch.delenv("KREIDE_SCRIPT", raising=False)
    folder = str(tmp_path / "Jo's Kurs & mehr")
    said = CliRunner().invoke(main, ["new", "course", folder], env={"KREIDE_SCRIPT": script}).output
    start = ["python3", script] if script else ["kreide"]
    suggested = [shlex.split(line.partition(": ")[2]) for line in said.splitlines()[-2:]]
    assert suggested == [[*start, "check", folder], [*start, "serve", folder]]
