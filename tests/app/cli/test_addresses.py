import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from app.cli import addresses, main

DATABASE = ["--database", "postgresql://ada@127.0.0.1/kreide"]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["export", "--database", "mysql://ada:hush@127.0.0.1/kreide"], "postgresql://"),
        (["export", "--database", "kreide.sqlite3"], "postgresql://"),
        (["export", "--database", "postgresql://ada:hush@hush@127.0.0.1/kreide"], "%40"),
        (["export", "--database", "postgresql://ada:hush/hush@127.0.0.1/kreide"], "%2F"),
        (["export", "--database", "postgresql://ada:hush@127.0.0.1:port/kreide"], "postgresql://"),
        (["serve", "--broker", "amqp://ada:hush@127.0.0.1", *DATABASE], "redis://"),
        (["serve", "--broker", "redis://127.0.0.1/hush", *DATABASE], "redis://"),
        (["serve", "--broker", "redis://127.0.0.1"], "needs --database"),
        (["serve", "--url", "kreide.example.org"], "https://"),
        (["serve", "--url", "https://example.org/kreide"], "host of its own"),
        (["serve", "--proxy", "*"], "not a valid address"),
        (["worker", *DATABASE], "needs --database and --broker"),
        (["move"], "with --database"),
    ],
)
def test_a_wrong_address_is_explained_without_repeating_its_password(arguments, cause):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 2 and cause in result.stderr and "hush" not in result.stderr


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(addresses, "find_spec", lambda _name: None)
    assert "cluster extra" in CliRunner().invoke(main, ["export", *DATABASE]).stderr


def test_a_lone_server_loads_nothing_of_the_cluster_extra(tmp_path):
    program = f"""
import sys, app.cli, app.server.http_server
app.cli.main(["roster", "-", "--data", {str(tmp_path)!r}], standalone_mode=False)
print({{"app.cluster", "celery", "kombu", "psycopg", "redis"}} & set(sys.modules))
"""
    said = subprocess.check_output([sys.executable, "-c", program], input=b"Ada King")
    assert said.splitlines()[-1] == b"set()"


def test_the_demo_keeps_out_of_a_database_named_in_the_environment():
    settings = dict.fromkeys(("KREIDE_DATABASE", "KREIDE_BROKER", "KREIDE_URL"), "unusable")
    command = [sys.executable, "-m", "app", "demo", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE) as demo:
        try:
            assert any(b"http://127.0.0.1:" in line for line in demo.stdout)
        finally:
            demo.terminate()
