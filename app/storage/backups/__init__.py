"""A backup is one zip file: the data as a SQLite database, the server's key and its courses."""
