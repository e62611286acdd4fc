"""kreide backup"""

from pathlib import Path

import click

from app.cli.common import data_option, existing_folder, plain_errors


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".")
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy all data into one file, even while the class works.

    FILE may be a folder; by default it is the current one.
    """
    from app.server.bare_app import open_data
    from app.storage.backups import saving

    target = file / saving.file_name() if file.is_dir() else file
    if target.exists():
        raise click.ClickException(f"{target} exists already; choose another name.")
    with plain_errors(data):
        folder = existing_folder(data)
        engine = open_data(folder)
        try:
            click.echo(saving.save(folder, engine, target))
        except OSError as error:
            raise click.ClickException(f"Cannot write {target} ({error.strerror}).") from error
        engine.dispose()
