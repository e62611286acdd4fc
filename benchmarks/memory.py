"""The memory and descriptors of `kreide grade`, with its sandbox, over 10,000 distinct attempts."""

import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

ATTEMPTS = 10_000


def family(pid: int) -> list[int]:
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, listing.read_text().split())
    return [pid, *(relative for child in children for relative in family(child))]


def megabytes(pid: int) -> float:
    """Proportional set size, which counts a page that forks share only once."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
    return 0


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{number}.py" for number in range(ATTEMPTS + 500)]
        for number, file in enumerate(files):
            Path(folder, file).write_text(f"sigmoid(w * x + b + {number % 2 * number})")
        kreide = Path(sys.executable).with_name("kreide")
        command = [kreide, "grade", "logistic-regression/one-line", "--json", *files]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder) as grading:
            for done, _ in enumerate(grading.stdout or (), 1):
                if done in (ATTEMPTS // 10, ATTEMPTS // 2, ATTEMPTS):
                    memory = sum(map(megabytes, family(grading.pid)))
                    descriptors = len(list(Path(f"/proc/{grading.pid}/fd").iterdir()))
                    print(f"after {done}: {memory:.1f} MB, {descriptors} descriptors")


if __name__ == "__main__":
    main()
