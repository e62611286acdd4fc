"""Databases on the throwaway PostgreSQL that .ci/cluster starts."""

import os
import secrets
from pathlib import Path

from sqlalchemy import make_url

# With --postgresql, each data folder of a test stands for a database of its own.
in_place_of_sqlite = False
made = {}


def administer(statement):
    import psycopg

    with psycopg.connect(os.environ["KREIDE_TEST_POSTGRESQL"], autocommit=True) as connection:
        connection.execute(statement)


def database_for(folder, settings=""):
    folder = Path(folder).resolve()
    if folder not in made:
        name = f"kreide_{secrets.token_hex(8)}"
        administer(f"CREATE DATABASE {name} {settings}")
        made[folder] = make_url(os.environ["KREIDE_TEST_POSTGRESQL"]).set(database=name)
    return made[folder].render_as_string(hide_password=False)


def drop(folder):
    administer(f"DROP DATABASE {made.pop(folder).database} WITH (FORCE)")


def environment_for(arguments):
    """What makes a command with --data use the database under test."""
    words = list(map(str, arguments or ()))
    if in_place_of_sqlite and "--data" in words:
        return {"KREIDE_DATABASE": database_for(words[words.index("--data") + 1])}
    return {}


def data_folder(path):
    from app.storage.data_folder import DataFolder

    if not in_place_of_sqlite:
        return DataFolder(path)
    from app.cluster.postgresql import PostgresFolder

    return PostgresFolder(path, make_url(database_for(path)))
