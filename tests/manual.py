"""Reads the manual's pages, and does what they show."""

import doctest
import re
import shlex
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from click.testing import CliRunner
from markdown_it import MarkdownIt

from app.cli import main
from tests.serving import KREIDE, running

ROOT = Path(__file__).parents[1]
PAGES = {page.stem: page for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
CALL = re.compile(r"(?:^|[ =])(?:python3 run\.py|\S*?kreide) (?=[a-z-])(.*)")
ELSEWHERE = re.compile(r" /(?!opt/)|(?:postgres|redis)\S*://(?!\S*127\.0\.0\.1:)")
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Block(NamedTuple):
    language: str
    text: str
    file: str  # named by a line of its own above the block, if at all


def tokens(page):
    return MarkdownIt().enable("table").parse(PAGES[page].read_text(encoding="utf-8"))


def blocks(page):
    found = tokens(page)
    for above, token in zip(found, found[2:], strict=False):
        if token.type == "fence":
            file = re.fullmatch(r"`(\S+)`", above.content)
            yield Block(token.info, token.content, file[1] if file else "")


def steps(block):
    """Each line to type, with what it prints if that is shown."""
    if block.language == "console":
        return re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block.text, re.M)
    lines = block.text.splitlines()
    if block.language in ("ini", "crontab"):
        lines = [line for line in lines if "/bin/kreide " in line]
    return [(line, "") for line in lines if block.language in ("sh", "ini", "crontab")]


def arguments(line):
    """Those that this line gives to Kreide, if it calls it."""
    call = not line.startswith("useradd") and CALL.search(line)
    return shlex.split(call[1], comments=True) if call else []


def write(file, text):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(text, encoding="utf-8")


def assert_shown(shown, printed):
    wanted = shown.replace("…", "...")
    assert doctest.OutputChecker().check_output(wanted, printed, LENIENT), f"{shown}\n{printed}"


class Terminal(ExitStack):
    """Types into the current folder. Servers run on until it is closed."""

    def __init__(self, monkeypatch, places=None):
        super().__init__()
        self.monkeypatch = monkeypatch
        self.places = places or {}  # what the page says, and what stands for it here

    def follow(self, page_blocks):
        for block in page_blocks:
            if block.file:
                write(block.file, block.text)
            for line, shown in steps(block):
                assert_shown(shown or "…", self.type(line))

    def type(self, line, kreide=KREIDE):
        for there, here in self.places.items():
            line = line.replace(there, here)
        assert not ELSEWHERE.search(line), f"name a stand-in for the place in: {line}"
        if setting := re.fullmatch(r"export (\w+)=(\S+)", line):
            self.monkeypatch.setenv(*setting.groups())
            return ""
        name, *rest = arguments(line)
        options = {option for each in main.commands[name].params for option in each.opts}
        if "--data" in options and "--data" not in rest:
            rest += ["--data", "data"]  # never the user's own
        if name in ("serve", "demo"):
            on_loopback = [word for word in rest if word != "--lan"]
            return self.serve([*kreide, name, *on_loopback, "--port", "0"])
        if name == "worker":
            return self.enter_context(running([*kreide, name, *rest], until="ready"))[1]
        result = CliRunner().invoke(main, [name, *rest], catch_exceptions=False)
        status = 1 if '"passed": false' in result.stdout else 0  # as for a wrong answer
        assert result.exit_code == status, f"{line}\n{result.output}"
        return result.stdout

    def serve(self, command):
        _, said = self.enter_context(running(command, until="Data:|To sign in:"))
        self.url = "http://127.0.0.1:" + re.search(r"(?:127\.0\.0\.1:|port )(\d+)", said)[1]
        urlopen(f"{self.url}/healthz", timeout=120).close()
        return said
