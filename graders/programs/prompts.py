"""Finds what a program says to the person who types its input, which is no part of its answer."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from graders.syntax import parse

READS = re.compile(r"\binput\(\)|\bstdin\b")


def with_prompts_marked(source: str, expected_output: str) -> str:
    """The same program, line for line, with the guest's `print_prompt` and `input_pause` in it."""
    lines = source.encode(errors="replace").split(b"\n")
    names = list(marks(parse(source), expected_output.casefold()))
    for name, ending in sorted(names, key=lambda mark: -mark[0].col_offset):
        line, end = lines[name.lineno - 1], name.end_col_offset
        lines[name.lineno - 1] = line[:end] + ending + line[end:]
    return b"\n".join(lines).decode() if names else source


def marks(program: ast.Module, expected_output: str) -> Iterator[tuple[ast.expr, bytes]]:
    for node in ast.walk(program):
        for block in (getattr(node, part, None) for part in ("body", "orelse")):
            statements = block if isinstance(block, list) else []
            for statement, following in pairwise([*statements, None]):
                match statement:
                    case ast.Expr(ast.Call(ast.Name("print") as name) as call) if following:
                        if is_asking(call, expected_output) and reads(following):
                            yield name, b"_prompt"
                    case ast.Expr(ast.Call(ast.Name("input") as name, [_])) if not following:
                        if isinstance(node, (ast.Module, ast.FunctionDef, ast.If)):
                            yield name, b"_pause"


def is_asking(call: ast.Call, expected_output: str) -> bool:
    """Whether it prints words, of which the solution never prints some."""
    texts = (n.value for a in call.args for n in ast.walk(a) if isinstance(n, ast.Constant))
    words = re.findall(r"[^\W\d_]{2,}", " ".join(map(str, texts)).casefold())
    return bool(words) and not set(words) <= set(re.findall(r"[^\W\d_]+", expected_output))


def reads(statement: ast.stmt) -> bool:
    """Whether it waits for input with no prompt of its own."""
    is_definition = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
    return not is_definition and bool(READS.search(ast.unparse(statement)))
