"""Accounts, classes and class lists."""
