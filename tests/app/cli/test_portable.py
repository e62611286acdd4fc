"""The commands on computers that are set up unlike a developer's."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit
from urllib.request import urlopen

from tests.serving import KREIDE, serving

NAME = "Zoë Weiß 李"


def test_commands_work_on_an_old_console_in_a_folder_with_umlauts(tmp_path):
    home = tmp_path / "Jürgen Groß (privat) 100%"
    home.mkdir()
    (home / "Klasse 9ä.csv").write_text(f"name\n{NAME}\n", encoding="utf-8")
    (home / "Fragen.gift").write_text(f"Is {NAME} → here? {{TRUE}}\n", encoding="utf-8")
    (home / "Zoë.py").write_text(f"raise ValueError('{NAME} →')", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp850", "PYTHONWARNDEFAULTENCODING": "1"}

    def kreide(*arguments, status=0):
        done = subprocess.run([*KREIDE, *arguments], cwd=home, env=environment, capture_output=True)
        assert done.returncode == status, done.stderr
        assert b"EncodingWarning" not in done.stderr  # such a file would differ between systems
        return done.stdout

    assert "Zoë Weiß ?".encode("cp850") in kreide("roster", "Klasse 9ä.csv", "--data", "Däten")
    assert NAME.encode() in kreide("export", "--data", "Däten")
    kreide("import", "Fragen.gift", "--into", "Übungen")
    assert b"0 errors" in kreide("check", "Übungen")
    feedback = kreide("grade", "logistic-regression/bad-reviews", "Zoë.py", status=1)
    assert "Zoë Weiß ? ?".encode("cp850") in feedback


def test_a_class_fits_where_a_program_starts_with_few_open_files(tmp_path):
    as_on_macos = ("sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *KREIDE)
    kreide = KREIDE if sys.platform == "win32" else as_on_macos
    with serving(tmp_path, kreide=kreide) as server, ExitStack() as browsers:
        address = ("127.0.0.1", urlsplit(server.url).port)
        for _ in range(300):
            browsers.enter_context(socket.create_connection(address, timeout=60))
        with urlopen(f"{server.url}/healthz", timeout=60) as reply:
            assert reply.status == 200
