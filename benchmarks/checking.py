"""How the time to check a course grows with its size: python -m benchmarks.checking"""

import tempfile
import time
from itertools import cycle
from pathlib import Path

from exercises.checker.course import check_course
from exercises.loader import load_course
from exercises.scaffold import new_task
from graders.sandbox.backend import Sandbox
from graders.sandbox.start import start_sandbox

MIXES = {"quiz": ["choice", "number"], "programs": ["code", "fill-in", "find-bug"]}


def measure(kinds: list[str], size: int, sandbox: Sandbox) -> dict[str, float]:
    """Seconds by the clock, and of this process's CPU, which a busy machine disturbs less."""
    with tempfile.TemporaryDirectory() as folder:
        for number, kind in zip(range(size), cycle(kinds)):
            new_task(Path(folder, "lesson", f"task-{number}"), kind)
        clock, cpu = time.perf_counter(), time.process_time()
        assert not any(check_course(load_course(Path(folder)), sandbox))
        return {"clock": time.perf_counter() - clock, "cpu": time.process_time() - cpu}


if __name__ == "__main__":
    with start_sandbox() as sandbox:
        for mix, kinds in MIXES.items():
            _warm_up, small, large = (measure(kinds, size, sandbox) for size in (10, 100, 1000))
            for by in small:
                times = f"100 tasks {small[by]:6.2f} s   1,000 tasks {large[by]:6.2f} s"
                print(f"{mix:9}{by:6}{times}   ratio {large[by] / small[by]:4.1f}")
