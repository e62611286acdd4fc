"""Gives a listing's top-level variables other values."""

import ast

from graders.runtimes.python.syntax import parse


def initial_values(listing: str) -> dict[str, ast.expr]:
    """The first value that each name is given at the top level."""
    pairs: list[tuple[ast.expr, ast.expr]] = []
    for statement in parse(listing).body:
        match statement:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pairs += zip(targets, values, strict=False)
            case ast.Assign([target], value):
                pairs.append((target, value))
    return {name.id: value for name, value in reversed(pairs) if isinstance(name, ast.Name)}


def with_values(listing: str, values: dict[str, str]) -> str:
    """The listing with other values, and otherwise just as the author laid it out."""
    lines = listing.encode().split(b"\n")  # the parser counts columns in bytes
    changes = [
        (node, values[name]) for name, node in initial_values(listing).items() if name in values
    ]
    for node, value in sorted(changes, key=lambda c: (c[0].lineno, c[0].col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        line = lines[first][: node.col_offset] + value.encode() + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [line]
    return b"\n".join(lines).decode()
