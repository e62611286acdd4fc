"""Storing attempts, and getting each its verdict."""
