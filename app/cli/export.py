"""kreide export"""

from pathlib import Path

import click

from app.cli.common import data_option, without_server


@click.command()
@data_option
@click.option("--format", "layout", type=click.Choice(["csv"]), default="csv", show_default=True)
def export(data: Path, layout: str) -> None:
    """Print the gradebook, a row for each learner."""
    from app.services import classes, gradebook

    with without_server(data):
        click.echo(gradebook.as_csv(classes.first_class()), nl=False)
