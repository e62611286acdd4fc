"""Tells whether braces in a program's output are its own text, or come from a set or dict."""

import ast
import re

from graders.runtimes.python.syntax import parse

FIELD = re.compile(r"\{\w*(?:[.!:\[][^{}]*)?\}")  # of `str.format`


def writes_braces(source: str) -> bool:
    nodes = list(ast.walk(parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return any(
        isinstance(node.value, str) and "{" in FIELD.sub("", node.value)
        for node in nodes
        if isinstance(node, ast.Constant) and node not in docstrings
    )
