import json
import re
import shutil
import signal
import socket
import sqlite3
import stat
import subprocess
from contextlib import closing
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from app.cli import main
from app.cli.serve import announce
from app.services.people import classes, codes
from app.site import db
from tests.serving import KREIDE, running, serving


def refusal(*options):
    result = subprocess.run([*KREIDE, "serve", *map(str, options)], capture_output=True, text=True)
    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    return sentence


def test_a_server_needs_no_set_up_and_takes_a_class_list_while_it_runs(tmp_path):
    data, names = tmp_path / "für später/data", tmp_path / "names.csv"
    names.write_text("name\nZoë Weiß\n", encoding="utf-8")
    with serving(data) as server:
        assert server.url.startswith("http://127.0.0.1:")
        added = CliRunner().invoke(main, ["roster", str(names), "--data", str(data), "--json"])
        [learner] = json.loads(added.stdout)
        with urlopen(f"{server.url}/api/login", json.dumps(learner).encode()) as reply:
            assert json.load(reply)["token"]
        link = CliRunner().invoke(main, ["access", "--data", str(data)]).stdout
        assert link.startswith(f"{server.url}/instructor?token=")
        assert stat.S_IMODE(data.stat().st_mode) == 0o700
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(120) == 0


def test_a_server_started_in_a_german_terminal_names_its_class_in_german(tmp_path):
    command = ["env", "LC_ALL=de_DE.UTF-8", *KREIDE, "serve", "--data", tmp_path, "--port", "0"]
    with running(command, "Daten:") as (_, said):
        assert "(Meine Klasse)" in said


def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", port, "--data", tmp_path)


def test_a_folder_that_cannot_be_written_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the folder" in refusal("--port", 0, "--data", tmp_path / "file/data")


def test_only_codes_that_let_a_learner_in_are_printed(school, capsys):
    def printed():
        announce(school.app, 8000, lan=False, url=None)
        return re.search(r"Class code: +(.*)", capsys.readouterr().out)[1]

    with school.app.app_context():
        classes.first_class().joinable = False
        db.commit()
    assert printed() == "closed to newcomers"
    with school.app.app_context():
        code = codes.class_code(classes.create("10b"))
    assert printed() == f"{code} (10b)"


@pytest.mark.sqlite
def test_after_a_clean_stop_the_database_file_alone_holds_everything(tmp_path):
    data, names = tmp_path / "data", tmp_path / "names.csv"
    names.write_text("name\nAda\n", encoding="utf-8")
    with serving(data):
        assert CliRunner().invoke(main, ["roster", str(names), "--data", str(data)]).exit_code == 0
        onlooker = sqlite3.connect(data / "kreide.sqlite3")  # keeps SQLite from tidying up itself
        onlooker.execute("SELECT name FROM learners").fetchall()
    with (
        closing(onlooker),
        closing(sqlite3.connect(shutil.copy(data / "kreide.sqlite3", tmp_path))) as copy,
    ):
        assert copy.execute("SELECT name FROM learners").fetchall() == [("Ada",)]
