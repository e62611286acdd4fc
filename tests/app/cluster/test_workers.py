import itertools
import json
import re
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.request import HTTPCookieProcessor, build_opener

import pytest

from tests.databases import administer
from tests.serving import KREIDE
from tests.waiting import wait_until

pytestmark = pytest.mark.cluster

TWICE = "def times(x):\n    return x + x\n"
THRICE = "def times(x):\n    return x + x + x\n"
REVIEWS = "logistic-regression/bad-reviews"


def test_a_worker_gives_the_verdicts_of_a_lone_server(cluster, bundled, sandbox):
    server, worker = cluster.server(), cluster.worker()
    [token] = cluster.tokens(server)
    task = bundled.tasks[REVIEWS]
    for name in ("solution.py", "mistakes/sum-not-mean.py"):
        answer = (task.folder / name).read_text(encoding="utf-8")
        verdict = cluster.verdict(server, token, cluster.submit(server, token, REVIEWS, answer)[1])
        expected = json.loads(json.dumps(task.question.grade(answer, sandbox).report("en")))
        assert verdict == verdict | expected

    # The worker was given the database's password in its environment.
    curious = "import os\nraise ValueError(f'I see {[*os.environ]}')"
    verdict = cluster.verdict(server, token, cluster.submit(server, token, REVIEWS, curious)[1])
    assert "I see [" in str(verdict) and "KREIDE_DATABASE" not in str(verdict)

    for process in (worker, server.process):
        process.terminate()
        assert process.wait(120) == 0


def test_servers_share_sign_ins_and_rate_limits(cluster, write_course):
    course = write_course("course", double=2)
    first, second = cluster.server(course), cluster.server(course)
    assert first.class_code == second.class_code
    [token] = cluster.tokens(first)
    assert cluster.ask(second, "/api/tasks", token)[0] == 200

    browser = build_opener(HTTPCookieProcessor())
    page = browser.open(f"{first.url}/join").read().decode()
    csrf = re.search(r'name="csrf_token" value="(.*?)"', page)[1]
    form = f"csrf_token={csrf}&name=Ada&class_code={first.class_code}"
    browser.open(f"{second.url}/join", form.encode())
    assert browser.open(f"{first.url}/").url == f"{first.url}/welcome"

    def guess(server):
        return cluster.ask(server, "/api/login", body={"code": "wrong"})[0]

    assert [guess(server) for server in [first, second] * 16] == [401] * 30 + [429] * 2

    cluster.broker.kill()  # then each server counts by itself
    assert [guess(first) for _ in range(31)] == [401] * 30 + [429]


def test_a_worker_with_another_version_of_a_task_does_not_grade_it(cluster, write_course):
    server = cluster.server(write_course("new", changed=3, same=2))
    cluster.worker(write_course("old", changed=2, same=2))
    [token] = cluster.tokens(server)

    status, waiting = cluster.submit(server, token, "sums/changed", THRICE)
    assert (status, waiting["state"]) == (202, "queued")
    other = cluster.submit(server, token, "sums/same", TWICE)[1]
    assert cluster.verdict(server, token, other)["passed"]
    assert cluster.scores()[waiting["id"]] is None

    # Nor if the message reaches it, as when its course changes with the attempt in its hands.
    versions = dict(cluster.rows("SELECT task_id, task_version FROM attempts"))
    redis = cluster.broker.redis
    [queue] = redis.keys(f"kreide*:{versions['sums/changed']}")
    redis.lmove(queue, queue.decode().replace(versions["sums/changed"], versions["sums/same"]))
    wait_until(lambda: redis.keys(f"*:done:{waiting['id']}"))
    assert cluster.scores()[waiting["id"]] is None

    write_course("old", changed=3)
    assert cluster.verdict(server, token, waiting)["passed"]


def test_a_waiting_attempt_is_graded_by_the_corrected_task(cluster, write_course):
    server = cluster.server(write_course("course", changed=2))
    [token] = cluster.tokens(server)
    cluster.broker.kill()
    status, waiting = cluster.submit(server, token, "sums/changed", THRICE)
    assert status == 202
    cluster.broker.start()
    cluster.worker(write_course("course", changed=3))
    assert cluster.verdict(server, token, waiting)["passed"]


def test_nothing_is_lost_when_a_worker_is_killed_and_the_broker_restarts(cluster, write_course):
    course = write_course("course", double=2)
    servers = [cluster.server(course), cluster.server(course)]
    doomed, survivor = cluster.worker(course), cluster.worker(course)
    acknowledged, stopping = {}, threading.Event()

    def learner(token):
        for number in itertools.count():
            right = number % 3 > 0
            answer = f"import time\ntime.sleep(0.1)\n{TWICE if right else THRICE}# {number}"
            status, reply = cluster.submit(servers[number % 2], token, "sums/double", answer)
            assert status in (200, 202, 429)  # the last: too many of theirs are waiting
            if status != 429:
                acknowledged[reply["id"]] = float(right)
            if stopping.wait(0.2):
                return

    def waiting():
        return {number for number, score in cluster.scores().items() if score is None}

    def more_are_acknowledged():
        so_far = len(acknowledged)
        wait_until(lambda: len(acknowledged) >= so_far + 8)

    def stop_in_mid_attempt():
        doomed.send_signal(signal.SIGSTOP)
        held = waiting()
        more_are_acknowledged()  # time enough for the other worker to finish what it had
        if not (held := held & waiting()):
            doomed.send_signal(signal.SIGCONT)
            more_are_acknowledged()
        return held

    tokens = cluster.tokens(servers[0], 12)
    with ThreadPoolExecutor(len(tokens)) as threads:
        learners = [threads.submit(learner, token) for token in tokens]
        try:
            more_are_acknowledged()
            held = wait_until(stop_in_mid_attempt)
            doomed.kill()
            wait_until(lambda: not held & waiting())

            cluster.broker.kill()
            more_are_acknowledged()
            assert wait_until(waiting)
            cluster.broker.start()
            more_are_acknowledged()
        finally:
            stopping.set()
        for each in learners:
            each.result()

    wait_until(lambda: not waiting())
    assert cluster.scores() == acknowledged
    assert survivor.poll() is None


def test_servers_and_workers_outlast_an_outage_of_the_database(cluster, write_course):
    course = write_course("course", double=2)
    server, _worker = cluster.server(course), cluster.worker(course)
    [token] = cluster.tokens(server)
    allow = f"ALTER DATABASE {cluster.connection.info.dbname} ALLOW_CONNECTIONS"
    administer(f"{allow} false")
    assert cluster.rows(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid != pg_backend_pid()"
    )
    assert cluster.submit(server, token, "sums/double", TWICE)[0] == 503
    administer(f"{allow} true")
    attempt = cluster.submit(server, token, "sums/double", TWICE)[1]
    assert cluster.verdict(server, token, attempt)["passed"]


def test_a_broker_that_does_not_answer_gets_one_sentence(cluster):
    cluster.broker.kill()
    for command in (["serve", "--port", "0"], ["worker"]):
        options = ["--data", cluster.new_folder(), *cluster.options]
        result = subprocess.run([*KREIDE, *command, *options], capture_output=True, text=True)
        [sentence] = result.stderr.splitlines()
        assert result.returncode == 1 and "Cannot use the broker" in sentence
