"""Runs untrusted Python in a confined process."""
