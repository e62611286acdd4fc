"""A real `kreide serve`, in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

from tests.databases import environment_for

KREIDE = (sys.executable, "-m", "app")


@dataclass
class Served:
    process: subprocess.Popen
    url: str
    class_code: str
    link: str


@contextmanager
def serving(data, *options, kreide=KREIDE, cwd=None):
    command = [*kreide, "serve", "--data", data, "--port", "0", *options]
    environment = os.environ | {"LC_ALL": "C.UTF-8"} | environment_for(command)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", cwd=cwd, env=environment
    ) as process:
        try:
            said = ""
            while "Data:" not in said and (line := process.stdout.readline()):
                said += line
            labels = ("Learners", "Class code", "Instructor.*?")
            yield Served(process, *(re.search(rf"{label}: +(\S+)", said)[1] for label in labels))
        finally:
            process.terminate()
