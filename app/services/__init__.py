"""The rules of the classroom. Pages, API and commands all go through these."""
