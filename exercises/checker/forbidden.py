"""Finds the names in `forbid` that forbid nothing."""

import difflib
import keyword
from collections.abc import Iterator

from exercises.checker.findings import CourseWarning, at_key, quoted
from exercises.model import Task
from graders.kinds.code import Code
from graders.programs.inputs import run_script
from graders.runtimes.python.calls import bound_by, imports_of
from graders.runtimes.python.forbid import STATEMENTS
from graders.sandbox.backend import Sandbox

# Whose functions, classes and methods a bare name may mean, besides those that the task imports.
MODULES = """builtins bisect calendar collections copy csv datetime decimal fractions functools
    heapq itertools json math numpy numpy.linalg operator random re statistics string
    sys textwrap time"""
LOOK_UP = """
import contextlib, importlib, pkgutil, re, sys

def exists(name):
    with contextlib.suppress(Exception):
        pkgutil.resolve_name(re.sub("^np[.]", "numpy.", name))
        return True

def known(modules, names):
    found = {*sys.stdlib_module_names, *filter(exists, names)}
    for module in map(importlib.import_module, filter(exists, modules)):
        classes = [value for value in vars(module).values() if isinstance(value, type)]
        found.update(vars(module), *map(dir, classes))
    return sorted(found)
"""


def check_forbidden(task: Task, code: Code, sandbox: Sandbox) -> Iterator[CourseWarning]:
    if not (names := sorted(set(code.forbid) - STATEMENTS.keys())):
        return
    given = code.surroundings
    imports = imports_of(f"{given.setup}\n{code.solution}").values()
    modules = [*MODULES.split(), *given.packages, *(statement.split()[1] for statement in imports)]
    known = {*run_script("forbid", LOOK_UP, f"known({modules}, {names})", sandbox, given)}
    known = (known - {*keyword.kwlist}) | STATEMENTS.keys() | bound_by(given.setup)
    for name in names:
        if name not in known:
            meant = difflib.get_close_matches(name.rpartition(".")[2], known, n=1, cutoff=0.7)
            meant = [] if keyword.iskeyword(name) else meant
            advice = (
                f"did you mean {quoted(meant[0])}?"
                if meant
                else f"name a function, method or module, or one of {' '.join(STATEMENTS)}"
            )
            yield CourseWarning(
                *at_key(task, "forbid"), f"{quoted(name)} forbids nothing; {advice}"
            )
