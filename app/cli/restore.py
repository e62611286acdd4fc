"""kreide restore"""

import sys
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from app.cli.addresses import chosen_database
from app.cli.common import data_option, open_folder, plain_errors
from app.server.invocation import command


@click.command()
@click.argument("file", type=click.File("rb"))
@data_option
@click.option("--replace", is_flag=True, help="Replace the data that is there, keeping a backup.")
def restore(file: BinaryIO, data: Path, replace: bool) -> None:
    """Bring a backup back."""
    from app.server.bare_app import open_data
    from app.storage.backups import restoring, rows, saving

    def ask() -> None:
        place, option = ("The database", "--database") if chosen_database() else (data, "--data")
        question = f"{place} is not empty. Replace Kreide's data there?"
        if not (replace or (sys.stdin.isatty() and click.confirm(question))):
            raise click.ClickException(
                f"{place} is in use already. Name a new one with {option}, or add --replace."
            )

    with plain_errors(data), restoring.unpacked(file) as contents:
        if in_use := data.is_dir() and any(data.iterdir()):
            ask()
            set_aside_if_damaged(data)
        folder = open_folder(data)
        with folder.lock():
            engine = open_data(folder)
            if not in_use and (in_use := rows.is_in_use(engine)):  # PostgreSQL's rows
                ask()
            if in_use:
                before = saving.keep(folder, engine, "before-restore")
                click.echo(f"What was there before is kept in {before}")
            restoring.restore(contents, folder, engine)
            engine.dispose()
    also = " --database URL" if chosen_database() else ""
    click.echo(f"Restored. Start it with: {command('serve', '--data', data)}{also}")


def set_aside_if_damaged(data: Path) -> None:
    """Move aside a database that is unreadable or has lost its key: it cannot be backed up."""
    import sqlite3

    from app.storage.backups.saving import file_name
    from app.storage.data_folder import BACKUPS, DATABASE, KEY

    if chosen_database() or not (data / DATABASE).exists():
        return
    try:
        with closing(sqlite3.connect(data / DATABASE, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            is_sound = connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
        if is_sound and (data / KEY).exists():
            return
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            message = "Kreide is running on this data. Stop it first, or restore in the browser."
            raise click.ClickException(message) from error
    (data / BACKUPS).mkdir(mode=0o700, exist_ok=True)
    stem = Path(file_name("damaged")).stem
    for part in data.glob(f"{DATABASE}*"):
        part.rename(data / BACKUPS / f"{stem}{part.suffix}")
    click.echo(f"The database was damaged. It is kept in {data / BACKUPS}")
