"""What a verdict on an odd answer costs, beside running that answer in a bare Python.

python benchmarks/odd_answers.py [PART OF A NAME]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial

from exercises.loader import BUNDLED, load_task
from graders.kinds.code import Code
from graders.programs.checks import Check
from graders.sandbox.start import start_sandbox
from graders.sandbox.steps import Surroundings

ROUNDS = 5
PATIENT = Surroundings(time_limit=10)

TABLE = "for i in range(20):\n    print(f'Line {i}: {i / 7:.3f}')"
LONG_TABLE = TABLE.replace("20", "20_000")
LOOP = "for i in range(900_000):\n    print(i)"
REVIEWS = load_task(BUNDLED / "logistic-regression/bad-reviews").question


def program(solution, stdin="", **options):
    return Code(solution, (Check(stdin=(stdin,), **options),), PATIENT)


def returning(value):
    return f"def f():\n    return {value}"


def function(value, **options):
    return Code(returning(value), (Check(calls=("f()",), **options),), PATIENT)


CASES = {
    "900,000 lines": (program(TABLE), LOOP),
    "900,000 lines, loose": (program(TABLE, loose=True), LOOP),
    "900,000 lines, any order": (program(TABLE, any_order=True), LOOP),
    "900,000 lines, bad-reviews": (REVIEWS, f"{REVIEWS.solution}\n{LOOP}"),
    "500,000 near misses, loose": (
        program(TABLE, loose=True),
        "for i in range(500_000):\n    print('Line', i)",
    ),
    "900,000 lines, then input": (program(f"input()\n{TABLE}", "a"), f"{LOOP}\ninput('? ')"),
    "5,000 long prompts": (
        program(TABLE, "a\n" * 5000),
        "for i in range(5000):\n    input(f'Line {i}: ' * 50)",
    ),
    "7 MB in one print": (program(TABLE), "print('1 ' * 3_500_000)"),
    "7 MB in one print, loose": (program(TABLE, loose=True), "print('Line 1\\n' * 1_000_000)"),
    "7 MB of empty lines": (program(TABLE), "print('\\n' * 7_000_000)"),
    "7 MB of empty lines, loose": (program(TABLE, loose=True), "print('\\n' * 7_000_000)"),
    "100,000 accents on one letter": (
        program(TABLE, loose=True),
        r"print('a' + '\u0301\u0323' * 50_000)",
    ),
    "a printed set of 500,000": (program("print({1, 2})"), "print(set(range(500_000)))"),
    "20,000 lines, other decimals": (program(LONG_TABLE), LONG_TABLE.replace("3f}", "3f}0")),
    "20,000 lines, the last wrong": (program(LONG_TABLE), f"{LONG_TABLE}\nprint(1)"),
    "20,000 lines backwards, loose": (
        program(LONG_TABLE, loose=True),
        LONG_TABLE.replace("range(20_000)", "range(20_000)[::-1]"),
    ),
    "200 lines and 900 like them, loose": (
        program(TABLE.replace("20", "200"), loose=True),
        TABLE.replace("20", "1100"),
    ),
    "a million pairs": (function("[1, 2]"), returning("[(i, i) for i in range(10**6)]")),
    "30,000 empty lists": (function("[1, 2]"), returning("[[]] * 30_000")),
    "a list of a million": (function("[1, 2]"), returning("list(range(10**6))")),
    "50,000 pairs, reversed": (
        function("[(i, i / 7) for i in range(50_000)]"),
        returning("[(i, i / 7) for i in range(50_000)][::-1]"),
    ),
    "50,000 pairs, any order": (
        function("[(i, i / 7) for i in range(50_000)]", any_order=True),
        returning("[(i, i * (1 / 7)) for i in range(50_000)][::-1]"),
    ),
    "a file of 900,000 lines": (
        Code("open('o', 'w').write('1')", (Check(stdin=("",)),), Surroundings(writes=("o",))),
        "with open('o', 'w') as o:\n    for i in range(900_000):\n        print(i, file=o)",
    ),
    "100 KB of numbers as source": (program(TABLE), f"x = {list(range(15_000))}\n{TABLE}"),
}


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run_bare(code, answer, folder):
    """Once for each input, and once for all the calls."""
    calls = [call for check in code.checks for call in check.calls]
    runs = [(answer, stdin) for check in code.checks for stdin in check.stdin]
    if calls:
        runs.append(("\n".join([answer, *(f"try: exec({c!r})\nexcept: pass" for c in calls)]), ""))
    for source, stdin in runs:
        command = [sys.executable, "-I", "-c", f"{code.surroundings.setup}\n{source}"]
        subprocess.run(command, input=stdin.encode(), capture_output=True, cwd=folder, check=True)


def main(part=""):
    print(f"{'ms':36}{'bare':>8}{'verdict':>9}{'ratio':>7}{'in the server':>15}{'ratio':>7}")
    with start_sandbox() as sandbox, tempfile.TemporaryDirectory() as folder:
        for name, (code, answer) in CASES.items():
            if part not in name:
                continue
            code.grade("pass", sandbox)  # the solution and the known mistakes are run only once
            times = []
            for _ in range(ROUNDS):
                bare, start = seconds(partial(run_bare, code, answer, folder)), time.process_time()
                verdict = seconds(partial(code.grade, answer, sandbox))
                times.append((bare, verdict, time.process_time() - start))
            bare, verdict, own = (1000 * statistics.median(t) for t in zip(*times, strict=True))
            print(f"{name:36}{bare:8.0f}{verdict:9.0f}{verdict / bare:7.1f}", end="")
            print(f"{own:15.0f}{own / bare:7.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
