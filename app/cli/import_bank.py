"""kreide import"""

import json
import os
from contextlib import ExitStack
from pathlib import Path

import click

from app.cli.common import begin_sandbox, json_option
from app.server.invocation import command


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--into",
    "course",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The course folder, made if missing.",
)
@json_option
def import_bank(file: Path, course: Path, as_json: bool) -> None:
    """Make a lesson of a GIFT, Aiken or Moodle XML file."""
    from exercises.importers.bank import MAX_BYTES, BankError
    from exercises.importers.lesson import import_bank
    from graders.sandbox.replies import printable

    try:
        with file.open("rb") as bank, ExitStack() as running:
            sandbox = begin_sandbox(running, "Code questions are skipped.")
            name = os.fsencode(file.stem).decode(errors="replace")  # whatever the locale
            report = import_bank(bank.read(MAX_BYTES + 1), name, course, sandbox())
    except (BankError, OSError) as error:
        raise click.ClickException(printable(f"Cannot import {file}: {error}.")) from error

    if as_json:
        skipped = [vars(remark) for remark in report.skipped]
        click.echo(json.dumps({"imported": report.imported, "skipped": skipped}))
    for label, remarks in {
        "skipped": [] if as_json else report.skipped,
        "note": report.notes,
    }.items():
        for remark in remarks:
            click.echo(printable(f"{file}:{remark.line}: {label}: {remark.reason}"), err=as_json)
    if not report.lesson:
        raise click.ClickException("No question could be imported, so no lesson was made.")
    if not as_json:
        total = report.imported + len(report.skipped)
        click.echo(f"Imported {report.imported} of {total} into {report.lesson}")
        click.echo(f"To try it: {command('serve', course)}")
