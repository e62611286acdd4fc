"""A lecture hall of browsers and scripts, light enough to share the server's cores."""

import asyncio
import json
import re
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from benchmarks.memory import family
from tests.serving import KREIDE

TASK = "logistic-regression/bad-reviews"
QUIZ = "logistic-regression/quiz-1"
LESSON = "/lessons/logistic-regression"


class Visitor:
    """One connection, kept open for as long as the server allows."""

    def __init__(self, url: str) -> None:
        self.port = urlsplit(url).port
        self.headers = {"Host": f"127.0.0.1:{self.port}"}
        self.reader: asyncio.StreamReader | None = None

    async def ask(self, method: str, path: str, body: bytes = b"") -> tuple[int, bytes]:
        if self.reader is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        headers = self.headers | {"Content-Length": len(body)}
        lines = [f"{method} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", ""]
        self.writer.write("\r\n".join(lines).encode() + body)
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        if cookie := re.search(r"Set-Cookie: (kreide-[^;]*)", head):
            self.headers["Cookie"] = cookie[1]
        length = re.search(r"Content-Length: (\d+)", head)
        reply = await self.reader.readexactly(int(length[1])) if length else b""
        if "Connection: close" in head:
            self.leave()
        if (status := int(head.split()[1])) >= 400:
            raise SystemExit(f"{method} {path} gave {status}: {reply[:200]!r}")
        return status, reply

    def leave(self) -> None:
        if self.reader:
            self.writer.close()
            self.reader = None

    async def json(self, method: str, path: str, **fields: str) -> Any:
        return json.loads((await self.ask(method, path, json.dumps(fields).encode()))[1])

    async def form(self, method: str, path: str, **fields: object) -> None:
        self.headers["Content-Type"] = "application/x-www-form-urlencoded"
        await self.ask(method, path, urlencode(fields).encode())

    async def open(self, path: str) -> bytes:
        page = (await self.ask("GET", path))[1]
        if token := re.search(rb'"X-CSRFToken": "(.*?)"', page):
            self.headers["X-CSRFToken"] = token[1].decode()
        return page

    async def sign_in(self, path: str, **fields: str) -> "Visitor":
        await self.open("/sign-in")
        await self.form("POST", path, **fields)
        return self

    async def log_in(self, code: str) -> "Visitor":
        token = (await self.json("POST", "/api/login", code=code))["token"]
        self.headers["Authorization"] = f"Bearer {token}"
        return self

    async def submit(self, program: str, task: str = TASK) -> tuple[float, Any]:
        """The seconds to a verdict, and the verdict."""
        start = time.perf_counter()
        reply = await self.json("POST", f"/api/tasks/{task}/attempts", answer=program)
        while reply["state"] == "queued":
            reply = await self.json("GET", f"/api/attempts/{reply['id']}")
        return time.perf_counter() - start, reply


def enrol(data: Path, count: int) -> list[str]:
    names = data.with_name("names.csv")
    names.write_text("name\n" + "".join(f"Learner {n}\n" for n in range(count)), encoding="utf-8")
    added = subprocess.check_output([*KREIDE, "roster", names, "--data", data, "--json"])
    return [learner["code"] for learner in json.loads(added)]


def cpu_seconds(pid: int) -> float:
    with suppress(OSError):
        return time.clock_gettime(~pid << 3 | 2)
    return 0


def settle(pid: int) -> None:
    """Until the server has warmed up, which it does whenever nobody needs it."""
    quiet, before = 0, 0.0
    while quiet < 4:
        time.sleep(1)
        before, used = (now := sum(map(cpu_seconds, family(pid)))), now - before
        quiet = quiet + 1 if abs(used) < 0.05 else 0


def percentile(times: list[float], share: float = 0.95) -> float:
    return sorted(times)[round(share * len(times)) - 1]
