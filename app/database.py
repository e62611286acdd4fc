"""Opening the database and bringing its schema up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Engine, create_engine, event

LOCK_WAIT_SECONDS = 30


def open_database(file: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": LOCK_WAIT_SECONDS},
        max_overflow=-1,  # the number of threads is the limit
        hide_parameters=True,  # keeps names and answers out of the log
    )
    event.listen(engine, "connect", _configure_sqlite)
    migrate(engine)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def migrate(engine: Engine) -> None:
    """Apply the missing migrations, all or none, while other processes wait."""
    with engine.connect() as connection:
        # SQLite alters a table by copying and dropping it, which must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.detach()
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "migrations:")
        command.upgrade(config, "heads")
        connection.commit()
