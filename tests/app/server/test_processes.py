"""Whichever process is killed or stopped, an acknowledged attempt gets its one, right score."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import pytest

from benchmarks.memory import family
from tests.waiting import wait_until

pytestmark = pytest.mark.sqlite

RIGHT = "def double(x):\n    return x + x\n"
# With pauses, so that a kill is likely to find them at work.
SCORES = {
    f"import time\ndef double(x):\n    time.sleep(0.01)\n    return {value}\n": score
    for value, score in {"x + x": 1, "x * x": 0.25, "2 * abs(x)": 0.75}.items()
}


def send(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def is_alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def burst(classroom, name, mishap, chance):
    """Eight attempts at once, and a mishap among them. The answers, and the replies that came."""
    answers = {f"{name}-{number}": chance.choice(list(SCORES)) for number in range(8)}
    replies, stored = {}, len(classroom.scores())

    def submit(number, key):
        with suppress(OSError, HTTPException):
            replies[key] = classroom.submit(answers[key], key, learner=number % 4)[1]

    with ThreadPoolExecutor(8) as threads:
        sent = threads.map(submit, range(8), answers)
        wait_until(lambda: len(classroom.scores()) > stored)
        time.sleep(chance.uniform(0, 0.2))
        mishap()
        list(sent)
    return answers, replies


def all_graded(classroom):
    wait_until(lambda: all(score is not None for _, score in classroom.scores()))
    return classroom.scores()


def test_killing_the_server_loses_nothing_and_leaves_no_process_behind(classroom):
    chance, due = random.Random(1), []
    for name in range(2):
        assert classroom.submit(RIGHT, f"before {name}")[1]["passed"]
        processes = family(classroom.pid)
        answers, replies = burst(classroom, name, classroom.server.process.kill, chance)
        wait_until(lambda processes=processes: not any(map(is_alive, processes)))
        classroom.start()

        kept = dict(all_graded(classroom))
        assert all(kept[key] == reply.get("score", kept[key]) for key, reply in replies.items())
        for number, (key, answer) in enumerate(answers.items()):  # as a page sends it again
            _, again = classroom.submit(answer, key, learner=number % 4)
            assert again["id"] == replies.get(key, again)["id"]
        due += [(f"before {name}", 1), *((key, SCORES[answer]) for key, answer in answers.items())]
    assert sorted(all_graded(classroom)) == sorted(due)


def test_killing_the_fork_server_or_the_workers_changes_no_score(classroom):
    def kill_fork_server():
        send(family(classroom.pid)[1:2], signal.SIGKILL)

    def kill_workers():
        send(reversed(family(classroom.pid)[2:]), signal.SIGKILL)

    chance, due = random.Random(2), []
    for name, mishap in enumerate([kill_fork_server, kill_workers] * 3):
        answers, replies = burst(classroom, name, mishap, chance)
        assert replies.keys() == answers.keys()
        due += [(key, SCORES[answer]) for key, answer in answers.items()]
    assert sorted(all_graded(classroom)) == sorted(due)


def long_runs(classroom):
    """The processes that have given way."""
    found = []
    for pid in family(classroom.pid)[2:]:
        with suppress(ProcessLookupError):
            found += [pid] * (os.getpriority(os.PRIO_PROCESS, pid) == 19)
    return found


def test_a_laptops_nap_is_no_time_out(classroom):
    answer = f"import time\ntime.sleep(1)\n{RIGHT}"
    with ThreadPoolExecutor() as threads:
        sent = threads.submit(classroom.submit, answer, "nap", task="hasty")
        wait_until(lambda: long_runs(classroom) or sent.done())
        processes = family(classroom.pid)
        send(processes, signal.SIGSTOP)
        try:
            time.sleep(3.5)  # longer than this task lets code work or sleep
        finally:
            send(processes, signal.SIGCONT)
    assert all_graded(classroom) == [("nap", 1)]


def test_ctrl_c_does_not_wait_for_endless_loops_and_keeps_them_ungraded(classroom):
    with ThreadPoolExecutor() as threads:
        sent = [threads.submit(classroom.submit, "while True: pass", key) for key in "abc"]
        wait_until(lambda: len(classroom.scores()) == 3 and len(long_runs(classroom)) == 2)
        processes = family(classroom.pid)
        classroom.server.process.send_signal(signal.SIGINT)
        assert classroom.server.process.wait(50) == 0
    assert [reply.result()[0] for reply in sent] == [202] * 3
    assert sorted(classroom.scores()) == [(key, None) for key in "abc"]
    wait_until(lambda: not any(map(is_alive, processes)))
