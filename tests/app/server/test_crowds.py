"""Nobody's attempts hold up another learner's, or the pages."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest

from app.server import http_server, warm_up
from app.server.fair_queue import FairQueue
from app.server.sweeps import RetrySchedule, sweeping
from app.server.threads import WebThreads
from app.services.grading import attempts, queue, verdicts
from app.services.grading.queue import ENDLESS, QUICK, SLOW
from app.services.learning import submissions
from exercises.loader import load_course
from tests.app.api.test_api import signed_in
from tests.waiting import wait_until

RIGHT = "def double(x):\n    return x + x\n"
ASLEEP = "import time\ntime.sleep(1000)\n"


@pytest.fixture
def school(open_school, course, monkeypatch):
    monkeypatch.setattr(submissions, "LONGEST_WAIT", 0)
    school = open_school(course)
    with sweeping(school.app):
        yield school


def submit(api, answer, key=None):
    return api.post("/api/tasks/sums/double/attempts", json={"answer": answer, "key": key})


def look(api, reply):
    return api.get(f"/api/attempts/{reply.json['id']}").json


def test_more_endless_programs_than_there_is_room_for_hold_up_nobody(school, monkeypatch):
    monkeypatch.setattr(queue, "CAPACITY", {QUICK: 1, SLOW: 1, ENDLESS: 1})
    stuck = [(api := signed_in(school), submit(api, ASLEEP)) for _ in range(4)]
    for api in (signed_in(school), stuck[0][0]):
        fresh = submit(api, RIGHT)
        wait_until(lambda api=api, fresh=fresh: look(api, fresh).get("passed"))
    assert {look(api, reply)["state"] for api, reply in stuck} == {"queued"}


def test_a_long_run_that_had_to_start_again_gets_its_verdict(school, monkeypatch):
    monkeypatch.setattr(queue, "CAPACITY", {QUICK: 3, SLOW: 3, ENDLESS: 1})
    monkeypatch.setattr(queue, "ENDLESS_SECONDS", 0.1)
    slow = f"import time\ntime.sleep(0.3)\n{RIGHT}"
    sent = [(api := signed_in(school), submit(api, slow)) for _ in range(3)]
    wait_until(lambda: all(look(api, reply).get("passed") for api, reply in sent))


def test_learners_take_turns_and_see_their_place(school, monkeypatch):
    started, judge = [], verdicts.judge
    monkeypatch.setattr(verdicts, "judge", lambda *a: started.append(a[1].key) or judge(*a))
    monkeypatch.setattr(queue, "CAPACITY", {QUICK: 0, SLOW: 0, ENDLESS: 1})
    eager, other, browser = signed_in(school), signed_in(school), school.learner()
    assert [submit(eager, RIGHT, f"eager {n}").json["place"] for n in range(3)] == [1, 1, 1]
    assert submit(other, RIGHT, "other").json["place"] == 2
    page = browser.post("/tasks/sums/double/attempts", data={"answer": RIGHT, "key": "page"})
    assert "Your place in the queue: 3" in page.text

    queue.CAPACITY[QUICK] = 1
    last = submit(eager, RIGHT, "eager 3")
    wait_until(lambda: look(eager, last)["state"] == "graded")
    assert started == ["eager 0", "other", "page", "eager 1", "eager 2", "eager 3"]


def test_an_answer_that_runs_no_code_goes_before_those_that_do(school, monkeypatch):
    started, judge = [], verdicts.judge
    monkeypatch.setattr(verdicts, "judge", lambda *a: started.append(a[1].key) or judge(*a))
    monkeypatch.setattr(queue, "CAPACITY", {QUICK: 0, SLOW: 0, ENDLESS: 1})
    api = signed_in(school)
    submit(signed_in(school), RIGHT, "program")
    api.post("/api/tasks/sums/quiz/attempts", json={"answer": "a", "key": "quiz"})

    queue.CAPACITY[QUICK] = 1
    last = submit(api, RIGHT, "last")
    wait_until(lambda: look(api, last)["state"] == "graded")
    assert started == ["quiz", "program", "last"]


def test_requests_for_different_addresses_take_turns():
    lines = FairQueue()
    for path in ["/submit", "/submit", "/attempts/1", "/attempts/2", "/submit", "/page"]:
        lines.append(SimpleNamespace(requests=[SimpleNamespace(path=path)]))
    served = [lines.popleft().requests[0].path for _ in range(len(lines))]
    assert served == ["/submit", "/attempts/1", "/page", "/submit", "/attempts/2", "/submit"]
    assert not lines


def test_one_learner_cannot_fill_the_queue(school, monkeypatch):
    monkeypatch.setattr(attempts, "MOST_QUEUED", 3)
    api = signed_in(school)
    assert [submit(api, ASLEEP, key).status_code for key in "abcda"] == [202, 202, 202, 429, 202]
    assert submit(signed_in(school), RIGHT).status_code in (200, 202)


def test_a_lasting_fault_is_tried_ever_more_rarely_and_at_once_after_a_correction(course):
    retries = RetrySchedule()
    tried = [sweep for sweep in range(1, 400) if retries.due([7], course)]
    assert tried == [1, 2, 4, 8, 16, 32, 64, 128, 256, 384]
    assert retries.due([7, 8], course) == [8]
    assert retries.due([7, 8], replace(course)) == [7, 8]


def test_after_the_warm_up_a_first_attempt_needs_one_process(
    open_school, course_folder, sandbox, monkeypatch
):
    class Counting:
        children = 0

        def child(self, packages):
            self.children += 1
            return sandbox.child(packages)

    course, counting = load_course(course_folder), Counting()
    school = open_school(course, counting)
    steps, done = warm_up._steps, threading.Event()
    monkeypatch.setattr(warm_up, "_steps", lambda *a: [*steps(*a), ("the end", done.set)])
    with warm_up.warming_up(school.app):
        wait_until(done.is_set)
    counting.children = 0
    assert "42" in school.learner().get("/lessons/sums").text
    assert submit(signed_in(school), "double = abs").json["mistake"] == "unsigned"
    assert counting.children == 1


def test_long_runs_free_their_threads_up_to_a_limit_and_end_with_the_server(school, monkeypatch):
    monkeypatch.setattr(http_server, "LONG_RUNS", 2)
    sizes, threads, browsers = [], WebThreads(), [school.learner() for _ in range(3)]
    threads.resize = sizes.append
    school.app.wsgi_app = runs = http_server.LongRuns(school.app.wsgi_app, threads)

    with ThreadPoolExecutor(3) as pool:

        def run(browser, program):
            return pool.submit(browser.post, "/tasks/sums/double/run", data={"answer": program})

        long = [run(browser, ASLEEP) for browser in browsers[:2]]
        wait_until(lambda: len(sizes) == 2)
        assert run(browsers[2], ASLEEP).result().status_code == 503
        assert "42" in run(browsers[2], "print(6 * 7)").result().text
        runs.stopping = True
        assert [reply.result().status_code for reply in long] == [503, 503]


@pytest.mark.sqlite
def test_pages_come_while_more_requests_wait_than_there_are_threads(classroom):
    with ThreadPoolExecutor(40) as threads:
        sent = [threads.submit(classroom.submit, ASLEEP, learner=n % 4) for n in range(40)]
        # A fixed set of threads would take ten seconds for each eight of them.
        wait_until(lambda: len(classroom.scores()) == 40, seconds=35)
        assert classroom.ask("GET", "/api/tasks", learner=0)[0] == 200
        classroom.server.process.terminate()
        classroom.server.process.wait()
    assert {reply.result()[0] for reply in sent} == {202}


@pytest.mark.sqlite
def test_more_connections_are_served_than_a_program_starts_with_files(classroom):
    with ExitStack() as stack:
        for _ in range(150):
            connection = stack.enter_context(classroom.connect())
            connection.request("GET", "/healthz")
            assert connection.getresponse().status == 200


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Content-Length", 10**10, 413),
        ("Content-Length", "x", 400),
        ("Transfer-Encoding", "x", 400),
    ],
)
@pytest.mark.sqlite
def test_a_bad_body_is_refused_before_it_is_sent(classroom, header, value, status):
    with classroom.connect() as connection:
        connection.putrequest("POST", "/api/login")
        connection.putheader(header, value)
        connection.endheaders()
        reply = connection.getresponse()
        assert (reply.status, list(json.load(reply))) == (status, ["error"])
