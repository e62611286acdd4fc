"""The sandbox as it runs for root and for an ordinary user, on new kernels and on old ones."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.graders.sandbox import driver

NOBODY = 65534
SECRET = "decoy-secret"
ON_LINUX = sys.platform == "linux" and os.environ.get("KREIDE_SANDBOX", "linux") == "linux"
USERS = ([0, NOBODY] if os.geteuid() == 0 else [os.geteuid()]) if ON_LINUX else []
SET_UPS = [None, *((user, abi) for user in USERS for abi in (1, 3, 4, 6))]

collect_ignore = ["test_wasm.py" if ON_LINUX else "test_linux.py"]


@dataclass
class Run:
    output: str
    error: str | None


def link(source, target):
    try:
        os.link(os.path.realpath(source), target)
    except OSError:
        shutil.copy(source, target)


@pytest.fixture(scope="session")
def installation():
    """A Python that any user can run, with Kreide inside the standard library's own folder."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        stdlib = Path(sysconfig.get_path("stdlib"))
        copy = root / stdlib.parent.name / stdlib.name
        unneeded = shutil.ignore_patterns("*-packages", "test", "tests", "config-*", "*.opt-*")
        options = {"ignore": unneeded, "copy_function": link, "ignore_dangling_symlinks": True}
        shutil.copytree(stdlib, copy, **options)
        for library in stdlib.parent.glob("libpython*"):
            link(library, copy.parent / library.name)
        (root / "bin").mkdir()
        link(sys.executable, root / "bin/python")
        site = copy / "site-packages"
        for package in ("numpy", "graders", "exercises"):
            folder = Path(importlib.util.find_spec(package).origin).parent
            for part in filter(Path.exists, [folder, folder.with_suffix(".libs")]):
                shutil.copytree(part, site / part.name, **options)
        shutil.copy(importlib.util.find_spec("pyseccomp").origin, site)
        shutil.copy(Path(__file__).with_name("driver.py"), site)
        environment = {
            "PYTHONPATH": str(site),
            "LD_LIBRARY_PATH": f"{copy.parent}:{stdlib.parent}",
            "PATH": "/usr/bin:/bin",
            "DECOY": SECRET,
        }
        yield root / "bin/python", site, environment


class Owner:
    def run(self, source):
        return Run(*self.ask("run", source))


class Here(Owner):
    """The sandbox that this machine would use, in the tests' own environment."""

    user = None

    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.site = Path(importlib.util.find_spec("exercises").origin).parents[1]

    def ask(self, name, *arguments):
        return getattr(driver, name)(self.sandbox, *arguments)

    def run_unconfined(self, source):
        return subprocess.run([sys.executable, "-S", "-c", source], capture_output=True, text=True)


class Elsewhere(Owner):
    def __init__(self, installation, user, abi):
        self.python, self.site, environment = installation
        self.user = user
        self.options = {"env": environment, "cwd": "/", "text": True}
        if user != os.geteuid():
            self.options |= {"user": user, "group": user, "extra_groups": []}
        command = [self.python, "-m", "driver", str(abi)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, **self.options)

    def ask(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def run_unconfined(self, source):
        command = [self.python, "-S", "-c", source]
        return subprocess.run(command, capture_output=True, **self.options)


@pytest.fixture(
    scope="session", params=SET_UPS, ids=lambda s: "uid{}-abi{}".format(*s) if s else "here"
)
def confined(request, sandbox):
    if request.param is None:
        yield Here(sandbox)
    else:
        elsewhere = Elsewhere(request.getfixturevalue("installation"), *request.param)
        with elsewhere.process:
            yield elsewhere


@pytest.fixture
def doomed(installation):
    """A sandbox's owner that the test may kill."""
    elsewhere = Elsewhere(installation, os.geteuid(), 6)
    with elsewhere.process:
        yield elsewhere


@pytest.fixture
def decoy(confined):
    """A file, in a folder, that both belong to the user who runs the sandbox."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "kreide.sqlite")
        file.write_text(SECRET)
        if confined.user is not None:
            for path in (folder, file):
                os.chown(path, confined.user, -1)
        yield file
