"""Tells a program's normal end from a failure, and saves what it can of one that crashed."""

import ast
from dataclasses import replace

from graders.runtimes.python.syntax import parse
from graders.sandbox.replies import Error, Outcome


def ignore_normal_exit(outcome: Outcome, source: str, stdin: str) -> Outcome:
    """With input, a program may end with an exit status. With none, it may ask for some."""
    match outcome.error:
        case Error("SystemExit") if stdin:
            return replace(outcome, error=None)
        case Error("EOFError") as end if not stdin or is_closing_pause(parse(source), end.line):
            return replace(outcome, error=None)
    return outcome


def is_closing_pause(program: ast.Module, line: int | None) -> bool:
    """As in `input("Press Enter")` at the end of a program."""
    for node in ast.walk(program):
        if isinstance(node, (ast.Module, ast.FunctionDef, ast.If)) and node.body:
            match node.body[-1]:
                case ast.Expr(ast.Call(ast.Name("input"), [_]), lineno=lineno) if lineno == line:
                    return True
    return False


def source_before_crash(source: str, error: Error | None) -> str:
    """The program, less the end of it if that is what stopped the process."""
    if not (error and error.fatal):
        return source
    body = parse(source).body
    if error.lines:
        kept = [node for node in body if (node.end_lineno or 0) < error.lines[0]]
    else:
        kept = [node for node in body if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
    return "\n".join(source.split("\n")[: kept[-1].end_lineno if kept else 0])
