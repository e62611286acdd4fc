"""The instructor's pages for a class and for one ten times as large: python -m benchmarks.progress

Each distinct answer is graded for real once, and its verdict is then stored for many learners.
"""

import random
import re
import statistics
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from typing import Any

from flask import Flask
from flask.testing import FlaskClient
from sqlalchemy import event, insert

from app.data_folder import DataFolder
from app.demo.answers import wrong_answers
from app.demo.simulation import NAMES
from app.factory import create_app
from app.models import Attempt
from app.models.attempts import verdict_columns
from app.models.base import now
from app.services import accounts, classes
from app.site import db
from exercises.loader import BUNDLED, load_course
from exercises.model import Task
from graders.sandbox.backend import Sandbox
from graders.sandbox.start import start_sandbox

SIZES = (30, 10_000), (300, 100_000)
TERM = timedelta(days=6)  # short, so that the live view's longest period takes in every attempt
RUNS = 11
TASK = "logistic-regression/bad-reviews"
PAGES = {
    "grid": "classes/1",
    "live view": "classes/1/live",
    "live view, every attempt": "classes/1/live?period=week",
    "poll, nothing new": "classes/1/live?seen={pulse}",
    "task charts": f"classes/1/tasks/{TASK}",
    "projector": f"classes/1/projector?task={TASK}",
    "timeline": "learners/1",
}

Graded = dict[str, list[dict[str, Any]]]  # by task id: the right answer, then the wrong ones


def graded(task: Task, sandbox: Sandbox) -> list[dict[str, Any]]:
    question = task.question
    return [
        {"task_id": task.id, "task_version": task.version, "variant": 0, "answer": answer}
        | verdict_columns(question.grade(answer, sandbox))
        for answer in (question.key(sandbox), *wrong_answers(question, sandbox))
    ]


def fill(app: Flask, answers: Graded, learners: int, attempts: int) -> None:
    """The class goes through the course in step, and about two in three solve each task."""
    rng, names, start = random.Random(1), NAMES.split(), now() - TERM
    with app.app_context():
        for _ in range(learners):
            classes.join(classes.first_class(), f"{rng.choice(names)} {rng.choice(names)}son")
        rows = []
        for number in range(attempts):
            place, progress = divmod(number * len(answers) / attempts, 1)
            right, *wrong = list(answers.values())[int(place)]
            answer = right if progress > 0.5 and rng.random() < 0.18 else rng.choice(wrong)
            who, when = rng.randint(1, learners), start + TERM * number / attempts
            rows.append(answer | {"learner_id": who, "arrived_at": when, "key": str(number)})
        db.execute(insert(Attempt).execution_options(render_nulls=True), rows)
        db.commit()


def instructor(app: Flask) -> FlaskClient:
    with app.app_context():
        token = accounts.issue_link(accounts.first_instructor())
    client = app.test_client()
    client.post("/instructor", data={"token": token})
    return client


def visit(client: FlaskClient, page: str) -> tuple[float, int]:
    """Milliseconds of CPU time, which a busy machine disturbs least, and the number of queries."""
    expected = 200
    if "{pulse}" in page:
        board = client.get("/teach/classes/1/live").text
        page, expected = page.format(pulse=re.findall(r'data-pulse="(\w+)"', board)[0]), 204
    queries, engine = [], client.application.extensions["kreide"].engine

    def note(*arguments: object) -> None:
        queries.append(arguments)

    event.listen(engine, "before_cursor_execute", note)
    start = time.process_time()
    reply = client.get(f"/teach/{page}", headers={"Accept-Encoding": "gzip"})
    spent = time.process_time() - start
    event.remove(engine, "before_cursor_execute", note)
    assert reply.status_code in (200, expected), page  # a poll may meet the tick
    return 1000 * spent, len(queries)


def main(folder: Path, sandbox: Sandbox) -> None:
    course, clients = load_course(BUNDLED), []
    answers = {task.id: graded(task, sandbox) for task in course.tasks.values()}
    for size in SIZES:
        app = create_app(DataFolder(folder / str(size[0])), course, sandbox, WTF_CSRF_ENABLED=False)
        fill(app, answers, *size)
        clients.append(instructor(app))

    print(f"{'':26}{'30 learners':>20}{'300 learners':>20}   ratio")
    for name, page in PAGES.items():
        runs = [[visit(client, page) for client in clients] for _ in range(RUNS)]
        small, large = (statistics.median_low(each) for each in zip(*runs, strict=True))
        both = "".join(f"{spent:7.1f} ms {count:2} quer." for spent, count in (small, large))
        print(f"{name:28}{both}{large[0] / small[0]:8.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, start_sandbox() as confined:
        main(Path(scratch), confined)
