"""An answer in, a verdict out. Knows nothing of the web or the database."""
