"""Opening the database and bringing its schema up to date."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Engine, create_engine, event

LOCK_WAIT_SECONDS = 30


Precaution = Callable[[Engine], object]


def open_database(file: Path, before_migration: Precaution | None = None) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": LOCK_WAIT_SECONDS},
        max_overflow=-1,  # the number of threads is the limit
        hide_parameters=True,  # keeps names and answers out of the log
    )
    event.listen(engine, "connect", _configure_sqlite)
    migrate(engine, before_migration)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def migrate(engine: Engine, before: Precaution | None = None, to: str = "heads") -> None:
    """Apply the missing migrations, all or none, while other processes wait."""
    with engine.connect() as connection:
        # SQLite alters a table by copying and dropping it, which must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.detach()
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "migrations:")
        current = MigrationContext.configure(connection).get_current_heads()
        scripts = ScriptDirectory.from_config(config)
        if (
            before
            and current
            and set(scripts.get_revisions(current)) != set(scripts.get_revisions(to))
        ):
            before(engine)
        command.upgrade(config, to)
        connection.commit()
