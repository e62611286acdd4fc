"""Opening the database and bringing its schema up to date."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import OperationalError

from app.storage import write_lock
from migrations import LATEST

LOCK_WAIT_SECONDS = 10
KEY_TABLE = "secret_key"  # on PostgreSQL only, and outside the migrations

_alembic = threading.Lock()  # Alembic keeps the current migration in a global

BeforeUpgrade = Callable[[Engine], object]


class NewerDataError(Exception):
    """The database has a migration that this version of Kreide does not know."""


def connect_sqlite(file: Path) -> Engine:
    factory = partial(write_lock.Connection, lock=write_lock.WriteLock(LOCK_WAIT_SECONDS))
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": LOCK_WAIT_SECONDS, "factory": factory},
        max_overflow=-1,  # the number of threads is the limit
        hide_parameters=True,  # keeps names and answers out of the log
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def close(engine: Engine) -> None:
    """Leave all data in SQLite's main file, even if another connection to it is still open."""
    if engine.name == "sqlite":
        with suppress(OperationalError), engine.connect() as connection:  # the disk may be full
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
    engine.dispose()


def begin_exclusive(connection: Connection) -> None:
    """Begin an exclusive transaction for changing the schema. Other processes wait for it."""
    if connection.dialect.name == "sqlite":
        # SQLite alters a table by copying and dropping it, which must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.detach()
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('kreide'))")


def revision(connection: Connection) -> str | None:
    """The last migration that was applied."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    step: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return step


def migrate(
    engine: Engine,
    before: BeforeUpgrade | None = None,
    to: str = LATEST,
    first_class: str = "Kreide",
) -> None:
    """Apply the missing migrations, all or none. An empty database gets its `first_class`."""
    with engine.connect() as connection:
        if revision(connection) == to:
            return
        connection.rollback()
        begin_exclusive(connection)
        current = revision(connection)  # another process may have been quicker
        if current != to:
            _upgrade(connection, current, to, before)
        if current is None:
            connection.execute(text("UPDATE classrooms SET name = :name"), {"name": first_class})
        connection.commit()


def _upgrade(
    connection: Connection, current: str | None, to: str, before: BeforeUpgrade | None
) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    steps = [step.revision for step in ScriptDirectory.from_config(config).walk_revisions()]
    if current and current not in steps:
        raise NewerDataError(current)
    if current and before:
        before(connection.engine)
    with _alembic:
        command.upgrade(config, to)
