import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from app.bare_app import open_data
from app.database import KEY_TABLE
from app.models import Base
from migrations import LATEST
from tests.databases import data_folder


def test_the_migrations_make_just_what_the_models_describe(tmp_path):
    options = {"include_name": lambda name, *_: name != KEY_TABLE}
    with open_data(data_folder(tmp_path)).connect() as connection:
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, Base.metadata) == []


@pytest.mark.sqlite
def test_sqlite_commits_durably_and_checks_foreign_keys(tmp_path):
    with open_data(data_folder(tmp_path)).connect() as connection:
        settings = ("journal_mode", "synchronous", "foreign_keys")
        values = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in settings]
        assert values == ["wal", 2, 1]


def test_the_migrations_form_one_line_that_ends_at_the_latest():
    config = Config()
    config.set_main_option("script_location", "migrations:")
    assert ScriptDirectory.from_config(config).get_heads() == [LATEST]
