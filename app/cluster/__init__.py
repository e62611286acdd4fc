"""Beyond one machine: PostgreSQL, and workers under Celery. Imported only when asked for."""
