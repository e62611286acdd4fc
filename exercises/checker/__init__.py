"""Proves a course sound: `kreide check`."""
