"""Finds what a program says to the person who types its input, which is no part of its answer."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from graders.once import once
from graders.programs.trial import Round
from graders.syntax import parse

READS = re.compile(r"\binput\(|\bstdin\b")
ASKING = (":", "?", ">")


def with_prompts_marked(source: str, rounds: list[Round]) -> str:
    """The same program, line for line, with the guest's `print_prompt` and `input_pause` in it."""
    if not any(any(round_.check.stdin) for round_ in rounds):
        return source
    names = list(marks(parse(source), list(map(wanted_letters, rounds))))
    lines = source.encode(errors="replace").split(b"\n")
    for name, ending in sorted(names, key=lambda mark: -mark[0].col_offset):
        line, end = lines[name.lineno - 1], name.end_col_offset
        lines[name.lineno - 1] = line[:end] + ending + line[end:]
    return b"\n".join(lines).decode() if names else source


@once
def wanted_letters(round_: Round) -> str:
    synonyms = [form for forms in round_.check.leeway.synonyms for form in forms]
    return letters("".join([*(expected.output for expected in round_.expected), *synonyms]))


def letters(text: str) -> str:
    return "".join(re.findall(r"[^\W\d_]|\?", text.casefold()))


def marks(program: ast.Module, wanted: list[str]) -> Iterator[tuple[ast.expr, bytes]]:
    for node in ast.walk(program):
        for block in (getattr(node, part, None) for part in ("body", "orelse")):
            statements = block if isinstance(block, list) else []
            for statement, following in pairwise([*statements, None]):
                match statement:
                    case ast.Expr(ast.Call(ast.Name("print") as name, arguments)) if following:
                        if is_prompt(arguments, wanted) and reads(following):
                            yield name, b"_prompt"
                    case ast.Expr(ast.Call(ast.Name("input") as name, [_])) if not following:
                        if isinstance(node, (ast.Module, ast.FunctionDef, ast.If)):
                            yield name, b"_pause"


def is_prompt(arguments: list[ast.expr], wanted: list[str]) -> bool:
    """Words that the solution never prints. With a value among them, they must end in asking."""
    parts = [p for a in arguments for p in (a.values if isinstance(a, ast.JoinedStr) else [a])]
    texts = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
    if all(any(letters(text) in output for output in wanted) for text in texts):
        return False
    ends_asking = isinstance(parts[-1], ast.Constant) and texts[-1].rstrip().endswith(ASKING)
    return len(texts) == len(parts) or ends_asking


def reads(statement: ast.stmt) -> bool:
    is_definition = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
    return not is_definition and bool(READS.search(ast.unparse(statement)))
