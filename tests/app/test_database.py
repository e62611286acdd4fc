from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from app.database import open_database
from app.models import Base


def test_the_migrations_make_just_what_the_models_describe(tmp_path):
    with open_database(tmp_path / "kreide.sqlite3").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
        settings = ("journal_mode", "synchronous", "foreign_keys")
        values = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in settings]
        assert values == ["wal", 2, 1]


def test_the_migrations_form_one_line():
    config = Config()
    config.set_main_option("script_location", "migrations:")
    assert len(ScriptDirectory.from_config(config).get_heads()) == 1
