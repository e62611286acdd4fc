import os
import random
import re
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from sqlalchemy import select

from app.demo import simulation
from app.models import Attempt, Learner
from app.site import db
from tests.app.services.progress.reading import GRID, LIVE
from tests.serving import KREIDE
from tests.waiting import wait_until


def test_every_kind_of_task_yields_readable_wrong_answers_with_its_known_mistakes(term, sandbox):
    for task in term.school.course.tasks.values():
        question = task.question
        verdicts = [question.grade(each, sandbox) for each in question.wrong_answers(sandbox)]
        assert verdicts and not any(verdict.passed for verdict in verdicts), task.id
        assert all(verdict.counts or verdict.awaits_marking for verdict in verdicts), task.id
        if (task.folder / "mistakes").exists():
            assert any(verdict.mistake for verdict in verdicts), task.id


def test_simulated_learners_get_through_any_course_and_every_page_can_show_it(term):
    rng, tasks = random.Random(0), term.school.course.tasks
    with term.app.app_context():
        simulated, erased, *_ = simulation.enrol(rng)
        db.delete(db.get(Learner, erased.learner_id))
        db.commit()
        simulation.take_turn(erased, rng)
        while simulated.todo:
            simulation.take_turn(simulated, rng)
        made = db.execute(select(Attempt.task_id, Attempt.score)).all()
    assert not erased.todo and any(score < 1 for _, score in made)
    assert {task_id for task_id, score in made if score == 1} == tasks.keys() - {"means/essay"}

    home = f"/teach/learners/{simulated.learner_id}"
    about_tasks = [
        f"{page}/{task}" for task in tasks for page in (f"{GRID}/tasks", f"{home}/attempts")
    ]
    for url in LIVE, GRID, home, *about_tasks:
        assert term.instructor.get(url).status_code == 200, url


def test_the_demo_shows_a_labelled_class_at_work_and_leaves_nothing_behind(course, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    places = dict.fromkeys(("TMPDIR", "TEMP", "XDG_DATA_HOME"), str(scratch))
    # A real server's settings must not reach the demo, which would fail on these.
    places |= dict.fromkeys(("KREIDE_DATABASE", "KREIDE_BROKER", "KREIDE_URL"), "nonsense")
    command, environment = [*KREIDE, "demo", course, "--port", "0"], os.environ | places
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def visit(path, **form):
        with browser.open(base + path, urlencode(form).encode() or None) as reply:
            return reply.read().decode()

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            link = next(line for line in process.stdout if "token=" in line)
            base, token = re.search(r"(http\S+)/instructor\?token=(\S+)", link).groups()
            start = visit("/sign-in")
            visit("/instructor", token=token, csrf_token=re.search(r'Token": "(.*?)"', start)[1])
            wait_until(lambda: '<li id="group-' in visit(LIVE))
            for page in start, visit(LIVE), visit(GRID), visit(f"{GRID}/projector"):
                assert "this class is simulated" in page
            assert list(scratch.glob("kreide-demo-*"))
        finally:
            process.terminate()
    if sys.platform != "win32":  # where terminate() allows no tidying up
        assert not list(scratch.glob("kreide*"))
