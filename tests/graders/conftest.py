from textwrap import dedent

import pytest

from graders.kinds.code import Code
from graders.programs.checks import Check
from graders.sandbox.steps import Surroundings


@pytest.fixture(scope="session")
def task(sandbox):
    """Makes a code task, and returns the function that grades answers to it."""

    def make(solution, *checks, forbid=(), inputs="", mistakes=(), unbounded=(), **surroundings):
        checks = tuple(Check(calls=(c,)) if isinstance(c, str) else c for c in checks)
        given = Surroundings(**surroundings)
        code = Code(dedent(solution), checks, given, forbid, inputs, mistakes, unbounded=unbounded)
        return lambda answer: code.grade(dedent(answer), sandbox)

    return make
