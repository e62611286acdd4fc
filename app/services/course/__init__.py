"""The course that is being served."""
