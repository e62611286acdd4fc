"""The WebAssembly back end: an attempt beside the program's own time, a class at once, and how
much slower the guest computes than Linux.

python -m benchmarks.wasm   (with requirements-wasm.txt installed)
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from benchmarks.attempt import CALL, PRINT, PROGRAMS, medians, seconds
from exercises.loader import BUNDLED, load_task
from graders.checks import Check
from graders.kinds.code import Code
from graders.question import Question
from graders.sandbox import start
from graders.sandbox.backend import Sandbox
from graders.session import Session, Surroundings

TASK = BUNDLED / "logistic-regression/bad-reviews"
LEARNERS = 30
WORK = {
    "plain training": PROGRAMS["plain"] + PRINT,
    "numpy training": PROGRAMS["numpy"] + PRINT,
    "recursion": "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)\nf(25)",
    "dictionary": "{str(i): i for i in range(100_000)}",
    "integers over 32 bits": "a = 0\nfor i in range(200_000): a = (a * 31 + i) % 1_000_000_007",
    "numpy.sort": "import numpy; numpy.sort(numpy.sin(numpy.arange(500_000)))",
    "matrix product": "import numpy; x = numpy.ones((500, 500)); x @ x",
    "search in a long string": "text = 'a' * 1_000_000\nfor _ in range(300): 'b' in text",
}


def own_time(sandbox: Sandbox, program: str) -> float:
    """As the program's own interpreter measures it, once it is warm."""
    timed = f"import timeit; min(timeit.repeat(lambda: exec({program!r}, {{}}), number=1))"
    with Session(sandbox, Surroundings(time_limit=60)) as session:
        taken = session.call(timed).value
    assert isinstance(taken, float)
    return taken


def measure(sandbox: Sandbox, name: str, question: Question, program: str) -> None:
    def attempt(learner: int = 0) -> None:
        assert question.grade(f"learner = {learner}\n{program}", sandbox).passed

    def one_attempt() -> float:
        time.sleep(0.1)  # for a guest to be started ahead
        return seconds(attempt, 1)

    def burst() -> None:
        with ThreadPoolExecutor(LEARNERS) as threads:
            list(threads.map(attempt, range(LEARNERS)))

    attempt()
    times = medians(attempt=one_attempt, own=lambda: own_time(sandbox, program))
    print(
        f"{name}: {times['attempt'] * 1000:.1f} ms, {times['attempt'] / times['own']:.2f} times"
        f" its own time; {LEARNERS} learners at once: {seconds(burst, 1):.2f} s"
    )


def main() -> None:
    with closing(start.wasm()) as wasm, closing(start.linux()) as linux:
        for name in "plain", "numpy":
            program = f"{PROGRAMS[name]}\nresult = {CALL}"
            measure(wasm, name, Code(program, (Check(calls=("result",)),)), program)
        solution = (TASK / "solution.py").read_text(encoding="utf-8")
        measure(wasm, TASK.name, load_task(TASK).question, solution)
        for name, work in WORK.items():
            print(f"{name}: {own_time(wasm, work) / own_time(linux, work):.1f} times Linux")


if __name__ == "__main__":
    main()
