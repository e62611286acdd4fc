"""A verdict's marking state and its summary, which both used to be read from its behaviour."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "verdict_fields"
down_revision = "assignments"

KEYS = {"attempts": ["id"], "new_verdicts": ["regrade_id", "attempt_id"]}
# Options have ids of eight characters, which are joined by commas.
MAY_HAVE_SUMMARY = "behaviour = 'syntax' OR behaviour LIKE 'line %' OR length(behaviour) % 9 = 8"


def upgrade() -> None:
    for table, keys in KEYS.items():
        flag = sa.Column("awaits_marking", sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column(table, flag)
        unmarked = "behaviour = 'unmarked' AND NOT counts"
        op.execute(f"UPDATE {table} SET awaits_marking = true WHERE {unmarked}")
        _add_summaries(table, keys)


def _add_summaries(table: str, keys: list[str]) -> None:
    wrong = f"SELECT verdict, {', '.join(keys)} FROM {table} WHERE score < 1"
    rows = op.get_bind().execute(sa.text(f"{wrong} AND ({MAY_HAVE_SUMMARY})")).mappings()
    changes = [
        {**row, "verdict": json.dumps(verdict | {"summary": summary}, ensure_ascii=False)}
        for row in rows
        if (summary := _summary(verdict := json.loads(row["verdict"])))
    ]
    if changes:
        same_row = " AND ".join(f"{key} = :{key}" for key in keys)
        update = sa.text(f"UPDATE {table} SET verdict = :verdict WHERE {same_row}")
        op.get_bind().execute(update, changes)


def _summary(verdict: dict[str, Any]) -> dict[str, str] | None:
    behaviour, titles = verdict["behaviour"], [check["title"] for check in verdict["checks"]]
    if titles[0].get("en") == "Your answer":  # a number or a short answer, which may be anything
        return None
    if behaviour == "syntax":
        return {"en": "A syntax error", "de": "Ein Syntaxfehler"}
    if (line := behaviour.removeprefix("line ")) != behaviour:
        return {"en": f"Suspected line {line}", "de": f"Fehler in Zeile {line} vermutet"}
    chosen = titles[: behaviour.count(",") + 1]
    return {
        language: " · ".join(text.get(language) or next(iter(text.values())) for text in chosen)
        for language in ("en", "de")
    }
