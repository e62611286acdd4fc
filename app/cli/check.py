"""kreide check"""

from collections import Counter
from itertools import chain
from pathlib import Path
from textwrap import indent

import click

from app.cli.common import course_argument


@click.command()
@course_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too, such as a surviving mutant.")
def check(course: Path | None, strict: bool) -> None:
    """Prove a course sound, or one of its lessons or tasks."""
    from rich.console import Console
    from rich.progress import track

    from exercises.checker.course import check_course
    from exercises.checker.findings import CourseWarning
    from exercises.loader import BUNDLED, read_any
    from graders.sandbox.backend import SandboxError
    from graders.sandbox.replies import printable
    from graders.sandbox.start import start_sandbox

    read, unreadable = read_any(course or BUNDLED)
    console = Console(stderr=True)
    try:
        with start_sandbox() as sandbox:
            progress = track(
                check_course(read, sandbox),
                "Checking",
                total=len(read.lessons) + len(read.tasks),
                console=console,
                transient=True,
                disable=not console.is_terminal,
            )
            findings = [*unreadable, *chain.from_iterable(progress)]
    except SandboxError as error:
        click.echo(f"Cannot check the course. {error}", err=True)
        raise SystemExit(2) from error

    found = Counter(
        {"lesson": len(read.lessons), "task": len(read.tasks), "error": 0, "warning": 0}
    )
    for finding in findings:
        level = "warning" if isinstance(finding, CourseWarning) else "error"
        found[level] += 1
        label = click.style(level, fg="red" if level == "error" else "yellow", bold=True)
        place = printable(f"{finding.within(Path.cwd()).file}:{finding.line}")
        click.echo(f"{place}: {label}: {indent(printable(finding.cause), '    ').lstrip()}")
    click.echo(", ".join(f"{n} {noun}{'' if n == 1 else 's'}" for noun, n in found.items()))
    if found["error"] or (strict and found["warning"]):
        raise SystemExit(1)
