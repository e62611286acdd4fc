"""Running on several machines, with PostgreSQL and Celery workers. Imported only if used."""
