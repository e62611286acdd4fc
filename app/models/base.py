"""What all tables share."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, ForeignKey, MetaData, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, MappedColumn, mapped_column

# Otherwise SQLite reuses a deleted row's id, and an open page or a grader gets the wrong row.
IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


def now() -> datetime:
    return datetime.now(UTC)


def belongs_to(table: str, **options: Any) -> MappedColumn[Any]:
    """A foreign key to `table`, with ON DELETE CASCADE."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


class Moment(TypeDecorator[datetime]):
    """A time stored in UTC, since SQLite would silently drop its zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    type_annotation_map = {datetime: Moment}  # noqa: RUF012
    # A later migration can only change a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
