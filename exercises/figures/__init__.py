"""Figures: declared in TOML, computed in the sandbox, and drawn by the browser."""
