"""kreide roster"""

import json
from pathlib import Path
from typing import BinaryIO

import click

from app.cli.common import data_option, json_option, without_server


@click.command()
@click.argument("file", type=click.File("rb"))
@data_option
@json_option
def roster(file: BinaryIO, data: Path, as_json: bool) -> None:
    """Add a class list, and print each new learner's personal code."""
    from app.services import classes, rosters

    with without_server(data, create=True):
        added = rosters.enrol(classes.first_class(), rosters.read(file.read(rosters.MAX_BYTES + 1)))
    if as_json:
        click.echo(json.dumps([{"name": name, "code": code} for name, code in added]))
    else:
        click.echo("\n".join(f"{code or 'already there':16}{name}" for name, code in added))
