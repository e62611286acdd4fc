"""Real servers and workers, on a real PostgreSQL and Redis."""

import json
import os
import socket
import subprocess
from contextlib import ExitStack, suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psycopg
import pytest
from click.testing import CliRunner
from redis import Redis, RedisError

from app.cli import main
from tests.databases import database_for
from tests.serving import KREIDE, serving
from tests.waiting import wait_until


class Broker:
    """It stores nothing, so a restart loses every message."""

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.folder, self.port = folder, free.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.redis = Redis.from_url(self.url)
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self.answers)

    def answers(self):
        with suppress(RedisError):
            return self.redis.ping()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Cluster:
    """Each process has a data folder of its own, as on a machine of its own."""

    def __init__(self, folder, running):
        self.folder, self.running, self.machines = folder, running, 0
        self.database, self.broker = database_for(folder), Broker(folder)
        running.callback(self.broker.kill)
        self.connection = running.enter_context(psycopg.connect(self.database, autocommit=True))
        self.options = ["--database", self.database, "--broker", self.broker.url]

    def new_folder(self):
        self.machines += 1
        return str(self.folder / f"machine-{self.machines}")

    def server(self, *course):
        return self.running.enter_context(serving(self.new_folder(), *course, *self.options))

    def worker(self, *course):
        settings = {"KREIDE_DATABASE": self.database, "KREIDE_BROKER": self.broker.url}
        command = [*KREIDE, "worker", *course, "--data", self.new_folder()]
        process = subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE)
        self.running.enter_context(process)
        self.running.callback(process.kill)
        assert b"ready" in process.stdout.readline()
        return process

    def kreide(self, *arguments):
        options = ["--data", self.new_folder(), "--database", self.database]
        return CliRunner().invoke(main, [*map(str, arguments), *options])

    def tokens(self, server, count=1):
        names = self.folder / "names.csv"
        rows = "".join(f"Zoë Weiß{'n' * number}\n" for number in range(count))
        names.write_text(f"name\n{rows}", encoding="utf-8")
        added = json.loads(self.kreide("roster", names, "--json").stdout)
        return [self.ask(server, "/api/login", body=learner)[1]["token"] for learner in added]

    def ask(self, server, path, token="", body=None):
        data = body and json.dumps(body).encode()
        request = Request(server.url + path, data, {"Authorization": f"Bearer {token}"})
        try:
            with urlopen(request, timeout=120) as reply:
                return reply.status, json.load(reply)
        except HTTPError as error:
            return error.code, json.load(error)

    def submit(self, server, token, task_id, answer):
        return self.ask(server, f"/api/tasks/{task_id}/attempts", token, {"answer": answer})

    def rows(self, query):
        return self.connection.execute(query).fetchall()

    def scores(self):
        """Read from the database, since asking a server would send an attempt again."""
        return dict(self.rows("SELECT id, score FROM attempts"))

    def verdict(self, server, token, attempt):
        wait_until(lambda: self.scores()[attempt["id"]] is not None)
        return self.ask(server, f"/api/attempts/{attempt['id']}", token)[1]


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as running:
        yield Cluster(tmp_path, running)


@pytest.fixture
def write_course(tmp_path):
    """Each task asks for a function that multiplies by a factor."""

    def write_course(name, **factors):
        for task, factor in factors.items():
            folder = tmp_path / name / "sums" / task
            folder.mkdir(parents=True, exist_ok=True)
            settings = 'kind = "code"\n[[check]]\ncalls = ["times(3)"]\n'
            (folder / "task.toml").write_text(settings, encoding="utf-8")
            solution = f"def times(x):\n    return {factor} * x\n"
            (folder / "solution.py").write_text(solution, encoding="utf-8")
        (tmp_path / name / "sums/lesson.md").write_text("# Sums\n", encoding="utf-8")
        return str(tmp_path / name)

    return write_course
