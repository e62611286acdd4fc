"""Marks on essays."""

import sqlalchemy as sa
from alembic import op

revision = "marks"
down_revision = "desks"


def upgrade() -> None:
    op.create_table(
        "marks",
        sa.Column("id", sa.Integer),
        sa.Column("attempt_id", sa.Integer, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
        sa.Column("given_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_marks"),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_marks_attempt_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_marks_attempt_id", "marks", ["attempt_id"])
