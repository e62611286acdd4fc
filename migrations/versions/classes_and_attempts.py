"""Classes, people and attempts; and the first class and instructor."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "classes_and_attempts"
down_revision = None


def upgrade() -> None:
    classrooms = op.create_table(
        "classrooms",
        sa.Column("id", sa.Integer),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("join_seed", sa.String, nullable=False),
        sa.Column("joinable", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("scale", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_classrooms"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "learners",
        sa.Column("id", sa.Integer),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("stamp", sa.String, nullable=False),
        sa.Column("classroom_id", sa.Integer, nullable=False),
        sa.Column("external_id", sa.String),
        sa.Column("email", sa.String),
        sa.Column("login", sa.String),
        sa.Column("listed_as", sa.String),
        sa.Column("joined_by_code", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("code_hash", sa.String, nullable=False),
        sa.Column("joined_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_learners"),
        sa.ForeignKeyConstraint(["classroom_id"], ["classrooms.id"], "fk_learners_classroom_id"),
        sa.UniqueConstraint("code_hash", name="uq_learners_code_hash"),
        sa.UniqueConstraint(
            "classroom_id", "external_id", name="uq_learners_classroom_id_external_id"
        ),
        sqlite_autoincrement=True,
    )
    instructors = op.create_table(
        "instructors",
        sa.Column("id", sa.Integer),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("stamp", sa.String, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.PrimaryKeyConstraint("id", name="pk_instructors"),
    )
    op.create_table(
        "sign_in_links",
        sa.Column("token_hash", sa.String),
        sa.Column("instructor_id", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_sign_in_links"),
        sa.ForeignKeyConstraint(
            ["instructor_id"],
            ["instructors.id"],
            "fk_sign_in_links_instructor_id",
            ondelete="CASCADE",
        ),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.Integer),
        sa.Column("learner_id", sa.Integer, nullable=False),
        sa.Column("task_id", sa.String, nullable=False),
        sa.Column("task_version", sa.String, nullable=False),
        sa.Column("variant", sa.Integer, nullable=False),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("arrived_at", sa.DateTime, nullable=False),
        sa.Column("score", sa.Double),
        sa.Column("counts", sa.Boolean),
        sa.Column("mistake", sa.String),
        sa.Column("behaviour", sa.String),
        sa.Column("fault", sa.Text),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("verdict", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], "fk_attempts_learner_id", ondelete="CASCADE"
        ),
        sa.UniqueConstraint(
            "learner_id", "task_id", "key", name="uq_attempts_learner_id_task_id_key"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_attempts_scores", "attempts", ["learner_id", "task_id", "counts", "score", "arrived_at"]
    )
    ungraded = sa.text("score IS NULL")
    op.create_index(
        "ix_attempts_ungraded", "attempts", ["id"], sqlite_where=ungraded, postgresql_where=ungraded
    )
    op.bulk_insert(classrooms, [{"name": "Kreide", "join_seed": secrets.token_hex(16)}])
    op.bulk_insert(instructors, [{"name": "", "stamp": secrets.token_hex(16)}])
