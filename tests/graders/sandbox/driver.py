"""Runs each line of its input in a sandbox, so that tests can have one under another user."""

import json
import sys

from graders.sandbox.linux.pool import LinuxSandbox
from graders.sandbox.start import proven
from graders.session import Session, Surroundings

sandbox = proven(LinuxSandbox(abi=int(sys.argv[1])))
for line in sys.stdin:
    with Session(sandbox, Surroundings(time_limit=1)) as session:
        outcome = session.run(json.loads(line))
    print(json.dumps([outcome.output, outcome.error and outcome.error.type]), flush=True)
