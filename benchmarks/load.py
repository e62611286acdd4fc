"""A class submitting at once through HTTP, beside what the grading alone needs. Linux only.

python -m benchmarks.load [--soak MINUTES]
"""

import argparse
import asyncio
import itertools
import os
import resource
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.hall import LESSON, QUIZ, TASK, Visitor, cpu_seconds, enrol, percentile, settle
from benchmarks.soak import PAGES, soak
from exercises.loader import BUNDLED, load_task
from graders.sandbox.backend import Sandbox
from graders.sandbox.start import start_sandbox
from tests.serving import Served, serving

QUESTION = load_task(BUNDLED / TASK).question
ENDLESS = "def train(xs, ys, rate, epochs):\n    while True:\n        pass\n"
ROUNDS = 5
NUMBERS = itertools.count()


def programs(count: int) -> list[str]:
    """No two alike. Every third makes one of the task's known mistakes."""
    wrong = itertools.cycle(mistake.source for mistake in QUESTION.mistakes[::3])
    sources = (QUESTION.solution if index % 3 < 2 else next(wrong) for index in range(count))
    return [f"{source}\nattempt = {next(NUMBERS)}\n" for source in sources]


class Bench:
    def __init__(self, learners: list[Visitor], sandbox: Sandbox) -> None:
        self.learners, self.sandbox = learners, sandbox

    def alone(self, sources: list[str]) -> tuple[float, list[dict[str, object]]]:
        """With no server and a thread for each core: the seconds for all, and the verdicts."""
        start = time.perf_counter()
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            verdicts = list(threads.map(lambda s: QUESTION.grade(s, self.sandbox), sources))
        return time.perf_counter() - start, [verdict.report("en") for verdict in verdicts]

    async def lone(self) -> tuple[float, float]:
        source, start = programs(1)[0], time.perf_counter()
        QUESTION.grade(source, self.sandbox)
        graded = time.perf_counter() - start
        return graded, (await self.learners[0].submit(source))[0]

    async def burst(self, count: int, endless: int = 0) -> tuple[float, float]:
        """The grading alone, and the 95th percentile. Endless loops arrive first."""
        sources = programs(count - endless)
        alone, expected = self.alone(sources)
        sent = zip(self.learners, [ENDLESS] * endless + sources, strict=False)
        replies = (await asyncio.gather(*(who.submit(source) for who, source in sent)))[endless:]
        for (_, reply), verdict in zip(replies, expected, strict=True):
            if reply | verdict != reply:
                raise SystemExit(f"A verdict changed under load: {reply} for {verdict}")
        return alone, percentile([seconds for seconds, _ in replies])


async def reading(page: Visitor, times: list[float], pause: float) -> None:
    start = time.perf_counter()
    await page.open(LESSON)
    times.append(time.perf_counter() - start)
    await asyncio.sleep(pause)


async def quizzing(learner: Visitor, hall: asyncio.Task[object]) -> list[float]:
    times = []
    while not hall.done():
        times.append((await learner.submit("a", QUIZ))[0])
        await asyncio.sleep(0.25)
    return times


def medians(rounds: list[tuple[float, float]]) -> Iterator[float]:
    return (1000 * median(column) for column in zip(*rounds, strict=True))


async def bursts(server: Served, codes: list[str], sandbox: Sandbox) -> None:
    bench = Bench([await Visitor(server.url).log_in(code) for code in codes[:30]], sandbox)
    bench.alone(programs(3))
    used = cpu_seconds(server.process.pid)
    alone, trip = medians([await bench.lone() for _ in range(100)])
    used = (cpu_seconds(server.process.pid) - used) * 1000 / 100
    print(f"One: {trip:.1f} ms, {trip - alone:.1f} more than its grading (at most 10)")
    print(f"  the server's own process works {used:.1f} ms on each")

    alone, thirty = medians([await bench.burst(30) for _ in range(ROUNDS)])
    print(f"30: 95 % in {thirty:.0f} ms, {thirty / alone:.2f} times the grading (at most 1.5)")

    bench.learners += [await Visitor(server.url).log_in(code) for code in codes[30:300]]
    page, idle, busy = await Visitor(server.url).sign_in("/sign-in", code=codes[0]), [], []
    for _ in range(20):
        await reading(page, idle, 0)
    quizzed = await Visitor(server.url).log_in(codes[0])
    hall = asyncio.create_task(bench.burst(300))
    quiz = asyncio.create_task(quizzing(quizzed, hall))
    await asyncio.sleep(0)
    while not hall.done():
        await reading(page, busy, 0.25)
    alone, full = medians([hall.result()])
    print(f"300: 95 % in {full:.0f} ms, {full / thirty:.1f} times that of 30 (at most 12)")
    print(f"  which is {full / alone:.2f} times their grading")
    print(
        f"  meanwhile a lesson page takes {median(busy) * 1000:.0f} ms, at worst"
        f" {max(busy) * 1000:.0f}, against {median(idle) * 1000:.0f} on an idle server"
    )
    quick = await quiz
    print(f"  and a quiz answer {median(quick) * 1000:.0f} ms, at worst {max(quick) * 1000:.0f}")

    _, loops = medians([await bench.burst(30, endless=4)])
    print(f"4 of 30 endless: {loops:.0f} ms, {loops / thirty:.2f} times that of 30 (at most 1.5)")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--soak", type=float, metavar="MINUTES", help="1,000 open pages instead")
    minutes = options.parse_args().soak
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:  # /tmp may be no real disk
        data = Path(folder, "data")
        codes = enrol(data, PAGES if minutes else 300)
        with serving(data) as server:
            most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
            settle(server.process.pid)
            if minutes:
                asyncio.run(soak(server, codes, QUESTION.solution, minutes))
            else:
                with start_sandbox() as sandbox:
                    asyncio.run(bursts(server, codes, sandbox))


if __name__ == "__main__":
    main()
