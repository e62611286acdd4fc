"""Times one other grader on one program. attempt.py runs this in the peers' environment.

Each function sets its grader up, and returns a function that runs a program and says whether the
program printed the expected line. Set-up is not timed.
"""

import contextlib
import getpass
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Grade = Callable[[str], bool]
BIN = Path(sys.executable).parent


def pedal(expected: str) -> Grade:
    import numpy  # noqa: F401  # as a long-lived grader would have it loaded
    from pedal import clear_report, contextualize_report, get_output, run

    def grade(program: str) -> bool:
        clear_report()
        contextualize_report(program)
        run()
        return get_output() == [expected]

    return grade


def bubblewrap(expected: str) -> Grade:
    jail = ["bwrap", "--ro-bind", "/", "/", "--unshare-all", "--die-with-parent"]
    return lambda program: expected in output_of(*jail, sys.executable, "-I", "-c", program)


def codejail(expected: str) -> Grade:
    from codejail import jail_code

    jail_code.configure("python", sys.executable, user=getpass.getuser())  # through sudo
    jail_code.set_limit("REALTIME", 30)
    jail_code.set_limit("CPU", 10)
    return lambda program: expected.encode() in jail_code.jail_code("python", program).stdout


def dmoj(expected: str) -> Grade:
    from dmoj import judgeenv

    judgeenv.env["runtime"] = {"python3": os.path.realpath(sys.executable)}
    judgeenv.env["extra_fs"] = {"PY3": [{"recursive_dir": sys.base_prefix}]}
    from dmoj.executors.PY3 import Executor

    def grade(program: str) -> bool:
        executor = Executor("attempt", program.encode())
        process = executor.launch(time=10, memory=500_000, stdout=-1, stderr=-1, stdin=-1)
        return expected.encode() in process.communicate()[0]

    return grade


def check50(expected: str) -> Grade:
    checks, work = Path("checks").resolve(), Path("work")
    checks.mkdir()
    work.mkdir()
    (checks / ".cs50.yaml").write_text("check50: true")
    (checks / "__init__.py").write_text(
        "import check50\n@check50.check()\ndef prints():\n    'prints'\n"
        f"    check50.run('{sys.executable} a.py').stdout({expected!r}, regex=False)"
    )

    def grade(program: str) -> bool:
        (work / "a.py").write_text(program)
        report = output_of(BIN / "check50", "--dev", checks, "-o", "json", cwd=work)
        return bool(json.loads(report)["results"][0]["passed"])

    return grade


def nbgrader(expected: str) -> Grade:
    import nbformat
    from nbformat.v4 import new_code_cell, new_notebook

    def write(folder: str, program: str) -> None:
        *body, last = program.splitlines()
        test = f"assert {last.replace('print', 'str', 1)} == {expected!r}"
        marks = {"schema_version": 3, "locked": False, "task": False}
        answer = marks | {"grade_id": "answer", "solution": True, "grade": False}
        check = marks | {"grade_id": "test", "solution": False, "grade": True, "points": 1}
        cells = [
            new_code_cell("\n".join(body), metadata={"nbgrader": answer}),
            new_code_cell(test, metadata={"nbgrader": check}),
        ]
        kernel = {"name": "python3", "language": "python", "display_name": "Python"}
        Path(folder).mkdir(parents=True, exist_ok=True)
        nbformat.write(
            new_notebook(cells=cells, metadata={"kernelspec": kernel}), f"{folder}/a.ipynb"
        )

    def grade(program: str) -> bool:
        if not Path("source").exists():  # on the first call, which is not timed
            write("source/task", program)
            output_of(BIN / "nbgrader", "generate_assignment", "task")
        write("submitted/learner/task", program)
        output_of(BIN / "nbgrader", "autograde", "task", "--force")
        graded = nbformat.read("autograded/learner/task/a.ipynb", 4)
        return not graded.cells[1].outputs

    return grade


def output_of(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


def main(peer: str, program: str, expected: str) -> None:
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    times: list[float] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        grade = globals()[peer](expected)
        while len(times) < 4 or (sum(times) < 2 and len(times) < 50):
            start = time.perf_counter()
            if not grade(f"# attempt {len(times)}\n{program}"):
                sys.exit("the right program did not pass")
            times.append(time.perf_counter() - start)
    print(statistics.mean(times[1:]))


if __name__ == "__main__":
    main(*sys.argv[1:])
