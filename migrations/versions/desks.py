"""Drafts, hints taken, bookmarks and released solutions."""

import sqlalchemy as sa
from alembic import op

revision = "desks"
down_revision = "classes_and_attempts"


def upgrade() -> None:
    _create(
        "drafts",
        "learner",
        sa.Column("task_id", sa.String, primary_key=True),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("written_at", sa.DateTime, nullable=False),
    )
    _create(
        "taken_hints",
        "learner",
        sa.Column("task_id", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("taken_at", sa.DateTime, nullable=False),
    )
    _create(
        "bookmarks",
        "learner",
        sa.Column("lesson_id", sa.String, primary_key=True),
        sa.Column("anchor", sa.String, nullable=False),
        sa.Column("moved_at", sa.DateTime, nullable=False),
    )
    _create(
        "released_solutions",
        "classroom",
        sa.Column("task_id", sa.String, primary_key=True),
        sa.Column("released_at", sa.DateTime, nullable=False),
    )


def _create(table: str, owner: str, *columns: sa.schema.SchemaItem) -> None:
    key = sa.ForeignKey(f"{owner}s.id", name=f"fk_{table}_{owner}_id", ondelete="CASCADE")
    op.create_table(
        table,
        sa.Column(f"{owner}_id", sa.Integer, key, primary_key=True),
        *columns,
        sa.PrimaryKeyConstraint(name=f"pk_{table}"),
    )
