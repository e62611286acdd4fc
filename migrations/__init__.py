"""The database schema, one step at a time; applied at start."""

# The last step. Knowing it spares most starts the loading of Alembic.
LATEST = "assignments"
