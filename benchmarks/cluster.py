"""What a request costs each part of a cluster. Run it under .ci/cluster, which has PostgreSQL."""

import asyncio
import json
import os
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psycopg

from benchmarks.hall import LESSON, TASK, Visitor, cpu_seconds, settle
from benchmarks.memory import family, megabytes
from exercises.loader import BUNDLED
from tests.app.cluster.conftest import Cluster

LEARNERS = 50
ROUNDS = 4
PROGRAM = (BUNDLED / TASK / "solution.py").read_text(encoding="utf-8")


def postmaster(database: str) -> int:
    with psycopg.connect(database) as connection:
        status = Path(f"/proc/{connection.info.backend_pid}/status").read_text()
    return int(status.split("PPid:")[1].split()[0])


async def measure(cluster: Cluster) -> None:
    server, worker = cluster.server(), cluster.worker()
    names = cluster.folder / "names.txt"
    names.write_text("\n".join(f"Learner {n}" for n in range(LEARNERS)), encoding="utf-8")
    codes = [row["code"] for row in json.loads(cluster.kreide("roster", names, "--json").stdout)]
    for process in (server.process, worker):
        settle(process.pid)
    pages = [await Visitor(server.url).sign_in("/sign-in", code=code) for code in codes]
    parts = {
        "server": [server.process.pid],
        "worker without its sandboxes": [worker.pid],
        "PostgreSQL": family(postmaster(cluster.database)),
        "Redis": [cluster.broker.process.pid],
    }

    def send(page: Visitor, method: str, what: str):
        answer = f"{PROGRAM}# {os.urandom(8).hex()}"
        return page.form(method, f"/tasks/{TASK}/{what}", answer=answer, written=time.time())

    for name, request in {
        "lesson page": lambda page: page.open(LESSON),
        "draft": lambda page: send(page, "PUT", "draft"),
        "attempt": lambda page: send(page, "POST", "attempts"),
    }.items():
        before, times = {part: sum(map(cpu_seconds, pids)) for part, pids in parts.items()}, []
        for page in pages * ROUNDS:
            start = time.perf_counter()
            await request(page)
            times.append(1000 * (time.perf_counter() - start))
        used = {part: sum(map(cpu_seconds, parts[part])) - before[part] for part in parts}
        costs = ", ".join(f"{part} {1000 * used[part] / len(times):.1f}" for part in parts)
        clock = f"fastest {min(times):.0f} ms, median {statistics.median(times):.0f} ms"
        print(f"{name}: {clock}; CPU ms: {costs}", flush=True)

    [(count, graded, size)] = cluster.rows(
        "SELECT count(*), count(score), pg_total_relation_size('attempts') FROM attempts"
    )
    print(f"{graded} of {count} attempts graded, {size / count / 1000:.1f} KB each")
    for name, process in {"server": server.process, "worker": worker}.items():
        print(f"{name} with its sandboxes: {sum(map(megabytes, family(process.pid))):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        asyncio.run(measure(Cluster(Path(folder), running)))
