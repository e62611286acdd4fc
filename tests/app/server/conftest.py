import json
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from app.cli.common import without_server
from app.services.people import classes
from exercises.loader import load_course
from exercises.scaffold import new_task
from tests.serving import KREIDE, serving

# Its limit is so long that a test which waited for an endless program would fail.
TASK = """
kind = "code"
time_limit = 60
[[check]]
calls = ["double(1)", "double(0)"]
[[check]]
calls = ["double(2)"]
[[check]]
calls = ["double(-4)"]
hidden = true
[[check]]
calls = ["double(0.5)"]
"""
FEW_FILES = ("sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh", *KREIDE)
LESSON = "# Sums\n\n```python\nprint(2 * 21)\n```\n\n::task double\n\n::task hasty\n"


@pytest.fixture(scope="session")
def course_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for name, task in {"double": TASK, "hasty": TASK.replace("60", "1")}.items():
        (folder / "sums" / name).mkdir(parents=True)
        (folder / "sums" / name / "task.toml").write_text(task)
        (folder / "sums" / name / "solution.py").write_text("def double(x):\n    return 2 * x\n")
    new_task(folder / "sums/quiz", "choice")
    (folder / "sums/lesson.md").write_text(LESSON)
    (folder / "sums/double/mistakes").mkdir()
    (folder / "sums/double/mistakes/unsigned.py").write_text(
        '"""No sign\n\nKeep it."""\ndouble = abs'
    )
    return folder


@pytest.fixture(scope="session")
def course(course_folder):
    return load_course(course_folder)


class Classroom:
    """A real server in a process of its own, which a test may kill and start again."""

    def __init__(self, course, data, stack):
        self.course, self.data, self.stack = course, data, stack
        with without_server(data, create=True):
            codes = [classes.join(classes.first_class(), f"Learner {n}")[1] for n in range(4)]
        self.start()
        self.tokens = [self.ask("POST", "/api/login", {"code": code})[1]["token"] for code in codes]

    def start(self):
        self.server = self.stack.enter_context(serving(self.data, self.course, kreide=FEW_FILES))
        self.pid = self.server.process.pid

    def connect(self):
        return closing(HTTPConnection(urlsplit(self.server.url).netloc, timeout=120))

    def ask(self, method, path, body=None, learner=None):
        headers = {} if learner is None else {"Authorization": f"Bearer {self.tokens[learner]}"}
        with self.connect() as connection:
            connection.request(method, path, body and json.dumps(body), headers)
            reply = connection.getresponse()
            return reply.status, json.load(reply)

    def submit(self, answer, key=None, learner=0, task="double"):
        body = {"answer": answer, "key": key}
        return self.ask("POST", f"/api/tasks/sums/{task}/attempts", body, learner)

    def database(self):
        return closing(sqlite3.connect(self.data / "kreide.sqlite3", timeout=120))

    def scores(self):
        """The key and score of each stored attempt."""
        with self.database() as database:
            return database.execute("SELECT key, score FROM attempts ORDER BY id").fetchall()


@pytest.fixture(scope="session")
def shared_classroom(course_folder, tmp_path_factory):
    with ExitStack() as stack:
        yield Classroom(course_folder, tmp_path_factory.mktemp("data"), stack)


@pytest.fixture
def classroom(shared_classroom):
    with shared_classroom.database() as database, database:
        database.execute("DELETE FROM attempts")
    if shared_classroom.server.process.poll() is not None:
        shared_classroom.start()
    return shared_classroom
