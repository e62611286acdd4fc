"""Serves a sandbox on standard input, so that tests can have one under another user."""

import json
import sys

from graders.kinds.code import Code
from graders.programs.checks import Check
from graders.runtimes.python.session import Session
from graders.sandbox.start import self_tested
from graders.sandbox.steps import Surroundings


def run(sandbox, source):
    with Session(sandbox, Surroundings(time_limit=1)) as session:
        outcome = session.run(source)
    return outcome.output, outcome.error and outcome.error.type


def grade(sandbox, answer):
    checks = (Check(calls=("double(123456)",), hidden=True), Check(calls=("double(21)",)))
    inputs = "def call(rng): return f'double({rng.randint(1, 99)})'"
    code = Code("def double(n): return 2 * n", checks, inputs=inputs)
    return code.grade(answer, sandbox).report("en")


if __name__ == "__main__":
    from graders.sandbox.linux.pool import LinuxSandbox

    sandbox = self_tested(LinuxSandbox(abi=int(sys.argv[1])))
    for line in sys.stdin:
        name, source = json.loads(line)
        print(json.dumps(globals()[name](sandbox, source)), flush=True)
