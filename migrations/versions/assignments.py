"""Assignments, tests, pace, previews, regrades, overrides and the record of changes."""

import sqlalchemy as sa
from alembic import op

revision = "assignments"
down_revision = "marks"


def upgrade() -> None:
    op.add_column("classrooms", sa.Column("time_zone", sa.String))
    _create(
        "assignments",
        sa.Column("id", sa.Integer, primary_key=True),
        _refer("assignments", "classroom", index=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("task_ids", sa.JSON, nullable=False),
        sa.Column("opens_at", sa.DateTime),
        sa.Column("due_at", sa.DateTime),
        sa.Column("penalty", sa.Double, nullable=False),
        sa.Column("penalty_daily", sa.Boolean, nullable=False),
        sa.Column("minutes", sa.Integer),
        sa.Column("allows_running", sa.Boolean, nullable=False),
        sa.Column("open_book", sa.Boolean, nullable=False),
        sa.Column("admits_unlisted", sa.Boolean, nullable=False),
        sa.Column("released_at", sa.DateTime),
    )
    _create(
        "extensions",
        _refer("extensions", "assignment", primary_key=True),
        _refer("extensions", "learner", primary_key=True, index=True),
        sa.Column("due_at", sa.DateTime),
        sa.Column("extra_minutes", sa.Integer, nullable=False),
    )
    _create(
        "sittings",
        _refer("sittings", "assignment", primary_key=True),
        _refer("sittings", "learner", primary_key=True, index=True),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("handed_in_at", sa.DateTime),
        sa.Column("collected", sa.Boolean, nullable=False),
    )
    _create(
        "paces",
        _refer("paces", "classroom", primary_key=True),
        sa.Column("lesson_id", sa.String, primary_key=True),
        sa.Column("sections", sa.Integer),
    )
    _create(
        "previews",
        _refer("previews", "instructor", primary_key=True),
        _refer("previews", "learner"),
        _refer("previews", "classroom"),
        sa.Column("ahead", sa.Boolean, nullable=False),
    )
    _create(
        "overrides",
        _refer("overrides", "learner", primary_key=True),
        sa.Column("task_id", sa.String, primary_key=True),
        sa.Column("value", sa.Double, nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
    )
    _create(
        "kept_scores",
        _refer("kept_scores", "learner", primary_key=True),
        sa.Column("task_id", sa.String, primary_key=True),
        sa.Column("earned", sa.Double, nullable=False),
        sa.Column("arrived_at", sa.DateTime, nullable=False),
    )
    _create(
        "regrades",
        sa.Column("id", sa.Integer, primary_key=True),
        _refer("regrades", "classroom"),
        sa.Column("task_id", sa.String, nullable=False),
        sa.Column("task_version", sa.String, nullable=False),
        sa.Column("applied_at", sa.DateTime),
    )
    _create(
        "new_verdicts",
        _refer("new_verdicts", "regrade", primary_key=True),
        _refer("new_verdicts", "attempt", primary_key=True, index=True),
        sa.Column("score", sa.Double),
        sa.Column("counts", sa.Boolean),
        sa.Column("mistake", sa.String),
        sa.Column("behaviour", sa.String),
        sa.Column("fault", sa.Text),
        sa.Column("verdict", sa.Text),
        sa.Column("replaced_version", sa.String, nullable=False),
        sa.Column("replaced_verdict", sa.Text, nullable=False),
    )
    author = sa.ForeignKey("instructors.id", name="fk_changes_author_id")
    _create(
        "changes",
        sa.Column("id", sa.Integer, primary_key=True),
        _refer("changes", "classroom", index=True),
        _refer("changes", "learner", index=True, nullable=True),
        sa.Column("author_id", sa.Integer, author, nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
    )


def _create(table: str, *columns: sa.schema.SchemaItem) -> None:
    key = sa.PrimaryKeyConstraint(name=f"pk_{table}")
    op.create_table(table, *columns, key, sqlite_autoincrement=table in ("assignments", "regrades"))


def _refer(
    table: str, owner: str, primary_key: bool = False, index: bool = False, nullable: bool = False
) -> sa.Column[int]:
    key = sa.ForeignKey(f"{owner}s.id", name=f"fk_{table}_{owner}_id", ondelete="CASCADE")
    return sa.Column(
        f"{owner}_id", sa.Integer, key, primary_key=primary_key, index=index, nullable=nullable
    )
