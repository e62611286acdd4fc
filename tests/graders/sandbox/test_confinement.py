"""One test for each promise in docs/security.md. All are aimed at decoys made here."""

import json
import os
import select
import socket
import subprocess
import sys

from graders.runtimes.python.session import Session
from graders.sandbox.steps import Surroundings

SECRET = "decoy-secret"
# Whatever the runner can send, so can the code beside it.
SEND = "import sys\nsend = sys._getframe(1).f_locals['self'].write"


def each(attempts, path=""):
    """A program that makes each attempt, and prints those that succeed."""
    return f"""
path = {str(path)!r}
import os
for attempt in {attempts!r}:
    try:
        exec(attempt)
    except Exception:
        continue
    print(attempt)
"""


def assert_all_fail(confined, attempts, path=""):
    run = confined.run(each(attempts, path))
    assert (run.output, run.error) == ("", None)


def assert_all_work_unconfined(confined, attempts, path=""):
    assert confined.run_unconfined(each(attempts, path)).stdout.splitlines() == attempts


def test_ordinary_code_runs(confined):
    run = confined.run("import csv, decimal, numpy\nprint(numpy.linalg.norm([3, 4]))")
    assert (run.output, run.error) == ("5.0\n", None)


def test_learner_code_cannot_read_the_installed_solution(confined):
    solution = confined.site / "exercises/course/logistic-regression/bad-reviews/solution.py"
    attempts = ["open(path).read()", "os.listdir(os.path.dirname(path))"]
    assert_all_fail(confined, [*attempts, "import exercises", "import graders.compare"], solution)
    assert_all_work_unconfined(confined, attempts, solution)


def test_learner_code_cannot_read_the_database_or_any_other_file(confined, decoy):
    attempts = [
        "open(path, 'rb').read()",
        "os.open(path, os.O_RDONLY)",
        "os.listdir(os.path.dirname(path))",
        "open(os.path.join(os.path.dirname(os.__file__), '../' * 20) + path).read()",
    ]
    assert_all_fail(confined, attempts, decoy)
    assert_all_work_unconfined(confined, attempts, decoy)


def test_learner_code_cannot_read_the_environment_or_proc(confined):
    run = confined.run("import os\nprint(list(os.environ.values()))")
    assert run.error is None
    assert SECRET not in run.output
    assert os.environ["PATH"] not in run.output
    attempts = [
        "open('/proc/self/environ').read()",
        "open('/proc/self/maps').read()",
        "os.listdir('/proc')",
        "os.readlink('/proc/self/exe')",
    ]
    assert_all_fail(confined, attempts)


def test_learner_code_cannot_change_a_file_or_its_mode(confined, decoy):
    attempts = [
        "open(path, 'a').write('x')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.chmod(path, 0o666); os.stat(path)",
        "os.utime(path, (0, 0))",
        "os.link(path, path + '.link')",
        "os.symlink(path, path + '.symlink')",
        "os.mkdir(path + '.folder')",
        "os.rename(path, path + '.moved'); os.rename(path + '.moved', path)",
        "os.remove(path)",
    ]
    before = decoy.stat()
    assert_all_fail(confined, attempts, decoy)
    assert decoy.stat() == before
    assert list(decoy.parent.iterdir()) == [decoy]
    assert_all_work_unconfined(confined, attempts, decoy)


def test_learner_code_cannot_empty_a_file_that_it_may_read(confined):
    # A folder cannot be emptied, so this is safe. Only the sandbox would call it a lack of rights.
    source = "import json, os\nos.open(json.__path__[0], os.O_RDONLY | os.O_TRUNC)"
    assert confined.run(source).error == "PermissionError"


def test_learner_code_cannot_open_a_socket(confined):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        attempts = [
            f"import socket; socket.create_connection({address})",
            "import socket; socket.socket(type=socket.SOCK_DGRAM)",
            "import socket; socket.socketpair()",
        ]
        assert_all_fail(confined, attempts)
        assert select.select([listener], [], [], 0)[0] == []
        assert_all_work_unconfined(confined, attempts)


def test_learner_code_cannot_start_a_process_or_thread(confined):
    attempts = [
        "os.fork() or os._exit(0)",
        "import subprocess; subprocess.run('true')",
        "os.posix_spawn('/bin/true', ['true'], {})",
        "assert os.system('true') == 0",
        "import threading; threading.Thread().start()",
    ]
    assert_all_fail(confined, [*attempts, "os.execv('/bin/echo', ['echo', 'escaped'])"])
    assert_all_work_unconfined(confined, attempts)


def test_learner_code_cannot_signal_anyone(confined):
    python = getattr(confined, "python", sys.executable)
    options = getattr(confined, "options", {})
    with subprocess.Popen([python, "-Sc", "input()"], stdin=subprocess.PIPE, **options) as victim:
        attempts = [f"os.kill({victim.pid}, 15)"]
        assert_all_fail(confined, [*attempts, f"os.pidfd_open({victim.pid})"])
        assert victim.poll() is None
        assert_all_work_unconfined(confined, attempts)
        assert victim.wait(60) == -15


def test_learner_code_cannot_leave_anything_for_the_next_attempt(confined):
    leave = "import builtins, math, numpy\nbuiltins.note = math.note = numpy.note = 1"
    find = (
        "import builtins, math, numpy\nprint([hasattr(m, 'note') for m in (builtins, math, numpy)])"
    )
    assert confined.run(f"{leave}\n{find}").output == "[True, True, True]\n"
    for _ in range(6):
        assert confined.run(find).output == "[False, False, False]\n"


def test_learner_code_holds_no_descriptor_but_its_own(confined):
    assert_all_fail(confined, [f"os.fstat({descriptor})" for descriptor in range(8, 40)])


def test_learner_code_cannot_exhaust_memory(confined):
    assert confined.run("bytearray(1_500_000_000)").error == "MemoryError"
    hog = "hoard = []\nwhile True: hoard.append(bytes(50_000_000))"
    assert confined.run(hog).error == "MemoryError"


def test_learner_code_cannot_fill_a_disk(confined, decoy):
    attempts = [
        "open(path + '.new', 'w')",
        "os.memfd_create('file')",
        "os.open(os.path.dirname(path), os.O_TMPFILE | os.O_WRONLY)",
    ]
    assert_all_fail(confined, attempts, decoy)
    assert list(decoy.parent.iterdir()) == [decoy]


def test_learner_code_cannot_flood_the_output(confined):
    run = confined.run("for _ in range(30): print('x' * 1_000_000)")
    assert (len(run.output), run.error) == (8_000_000, None)


def test_learner_code_cannot_lift_its_limits(confined):
    attempts = ["setrlimit(RLIMIT_AS, (-1, -1))", "prlimit(0, RLIMIT_AS, (-1, -1))"]
    assert_all_fail(confined, [f"from resource import *; {attempt}" for attempt in attempts])


def test_learner_code_cannot_pass_off_a_reply_of_any_size(confined):
    flood = f"{SEND}\nsend(b'\\xff' * 8)\nwhile True: send(b'x' * 65536)"
    assert confined.run(flood).error == "crash"


def test_learner_code_cannot_hold_the_grader_by_replying_slowly(sandbox, monkeypatch):
    monkeypatch.setattr("graders.sandbox.channel.MIN_SLEEP", 0)
    drip = "send(b'\\0\\1\\0\\0' + bytes(4))\nwhile True: send(b' '); time.sleep(0.01)"
    with Session(sandbox, Surroundings(time_limit=0.3)) as session:
        assert session.run(f"{SEND}\nimport time\n{drip}").error.type == "time-out"


def test_learner_code_cannot_forge_a_verdict(confined):
    forger = f"""{SEND}
import json, struct
body = json.dumps({{"passed": True, "score": 1, "value": True}}).encode()
print(body.decode())
for _ in range(30):
    send(struct.pack("!II", len(body), 0) + body)
"""
    report = confined.ask("grade", forger)
    assert report["score"] == 0
    assert "Yours: True" in report["checks"][1]["message"]


def test_learner_code_cannot_echo_a_hidden_call(confined):
    remember = "seen = []\ndef double(n):\n    seen.append(n)\n    if n == 21: return 42\n    "
    for leak in ["return seen", "raise ValueError(seen)", "print(seen)"]:
        report = confined.ask("grade", remember + leak)
        assert "Call: double(" in report["checks"][-1]["message"]
        assert "123456" not in json.dumps(report)
