"""Each command from start to end, at the usual size and at ten times that. Linux only.

python -m benchmarks.commands
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.request import urlopen

from benchmarks import school
from benchmarks.hall import TASK, cpu_seconds
from exercises.kinds import KINDS
from exercises.loader import BUNDLED
from exercises.scaffold import new_task
from graders.sandbox.backend import Sandbox
from graders.sandbox.start import start_sandbox
from tests.serving import KREIDE, serving

ROUNDS, ENOUGH_SECONDS = 5, 2.5
FRESH = map("new-{}".format, itertools.count())

Cost = tuple[float, float]  # seconds by the clock, and of CPU time


def run(*command: object, status: int = 0) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    _, ending, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode != status:
        raise SystemExit(f"{command} ended with {process.returncode}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def serve(*arguments: object) -> Cost:
    start = time.perf_counter()
    with serving(*arguments) as server, urlopen(f"{server.url}/healthz"):
        return time.perf_counter() - start, cpu_seconds(server.process.pid)


def best(measure: Callable[[], Cost]) -> Cost:
    costs: list[Cost] = []
    while len(costs) < ROUNDS and sum(clock for clock, _ in costs) < ENOUGH_SECONDS:
        costs.append(measure())
    return min(clock for clock, _ in costs), min(cpu for _, cpu in costs)


def commands(times: int, sandbox: Sandbox) -> Iterator[tuple[str, Callable[[], Cost]]]:
    kreide, here = partial(run, *KREIDE), Path(next(FRESH))
    lessons = school.course(here / "course", times) if times > 1 else BUNDLED
    usual = school.course(here / "usual")
    data = school.data(here / "data", usual, sandbox, times).path
    names, bank, tasks = here / "names.csv", here / "bank.gift", here / "tasks"
    names.write_text(school.class_list(30 * times), encoding="utf-8")
    bank.write_text(school.bank(100 * times), encoding="utf-8")
    for number, kind in enumerate(KINDS * times):
        new_task(tasks / "lesson" / str(number), kind)
    right = [BUNDLED / TASK / "solution.py"] * times
    wrong = sorted((BUNDLED / TASK / "mistakes").glob("s*.py"))[-times:]
    kreide("backup", here / "backup.zip", "--data", data)

    yield "--help", lambda: kreide("--help")
    yield "new", lambda: kreide("new", "course", next(FRESH))
    yield "grade, 1 right file", lambda: kreide("grade", TASK, *right)
    yield "grade, 1 wrong file", lambda: kreide("grade", TASK, *wrong, status=1)
    yield "check, a task of each kind", lambda: kreide("check", tasks)
    yield "import, 100 questions", lambda: kreide("import", bank, "--into", next(FRESH))
    yield "roster, 30 names, new data", lambda: kreide("roster", names, "--data", next(FRESH))
    yield "roster, existing data", lambda: kreide("roster", names, "--data", data)
    yield "access", lambda: kreide("access", "--data", data)
    yield "export, 10,000 attempts", lambda: kreide("export", "--data", data)
    yield "export as .xlsx", lambda: kreide("export", "--data", data, "--format", "xlsx")
    yield "backup", lambda: kreide("backup", next(FRESH), "--data", data)
    yield "restore", lambda: kreide("restore", here / "backup.zip", "--data", next(FRESH))
    yield "serve, 3 lessons, new data", lambda: serve(next(FRESH), lessons)
    yield "serve, existing data", lambda: serve(data, BUNDLED)


def main(sandbox: Sandbox) -> None:
    bare, _ = best(lambda: run(sys.executable, "-I", "-c", "pass"))
    print(f"A bare Python start takes {1000 * bare:.1f} ms. The best of up to {ROUNDS} runs:\n")
    print(
        "| Command | Seconds | CPU | Bare starts | Seconds at 10× | Growth |\n" + "|---" * 6 + "|"
    )
    for (name, usual), (_, large) in zip(commands(1, sandbox), commands(10, sandbox), strict=True):
        (clock, cpu), (longer, _) = best(usual), best(large)
        figures = f"{clock:.2f} | {cpu:.2f} | {clock / bare:.1f} | {longer:.2f}"
        print(f"| {name} | {figures} | {longer / clock:.1f} |", flush=True)


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed Kreide has its byte code
    with tempfile.TemporaryDirectory() as scratch, start_sandbox() as confined:
        os.chdir(scratch)
        main(confined)
