"""The database, the data folder and backups."""
