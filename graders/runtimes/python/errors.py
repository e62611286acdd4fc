"""Puts an error into words that a beginner can act on."""

import ast
import builtins
import difflib
import re

from graders.messages import say
from graders.runtimes.python.calls import bound_by, words
from graders.runtimes.python.syntax import parse
from graders.sandbox import wire
from graders.sandbox.replies import Error
from graders.text import Text

SYNTAX_ERRORS = {"SyntaxError", "IndentationError", "TabError"}
NO_RESULT = {"NameError", "UnboundLocalError", "SyntaxError", "ImportError", "ModuleNotFoundError"}
NO_RESULT |= {"MemoryError", "RecursionError", wire.TIME_OUT, wire.CRASH, wire.TOO_LARGE}
UNDEFINED_NAME, OVERFLOW = "NameError", "OverflowError"

# The first that matches "Type: message" gives the wording; its group fills in {name}.
WORDINGS = {
    "not-allowed": r"ModuleNotFoundError: No module named '([^'.]+)'",
    "forbidden-late": r"ForbiddenError: (\w+)",
    "indentation": r"(?:Indentation|Tab)Error",
    "curly-quotes": r"SyntaxError: invalid character '([“”„‘’‚])'",
    "odd-space": r"SyntaxError: invalid non-printable character",
    "syntax": r"SyntaxError",
    "none": r"(?:Type|Attribute)Error: .*NoneType",
    "init": r"TypeError: (\w+)\(\) takes no arguments",
    "self": r"TypeError: (\w+\.\w+)\(\) takes \d+ positional",
    "arguments": r"TypeError: ([\w.]+)\(\) (?:takes|missing|got an unexpected)",
    "caret": r"TypeError: unsupported operand type\(s\) for \^",
    "math-on-array": r"TypeError: only (?:size-1|length-1|0-dimensional) arrays",
    "list-arithmetic": r"TypeError: (?:can't multiply sequence|.*operand.*'list')",
    "text-and-number": r"TypeError: (?:can only concatenate str|.*(?:operand|between).*'str')",
    "not-called": r"TypeError: .*'(?:function|method|builtin_function_or_method)'",
    "not-a-whole-number": r"ValueError: invalid literal for int",
    "overflow": r"OverflowError",
    "domain": r"ValueError: (?:math domain error|expected a (?:positive|nonnegative))",
    "zero": r"ZeroDivisionError",
    "index": r"IndexError",
    "unbound": r"UnboundLocalError: .*?'(\w+)'",
    "recursion": r"RecursionError",
    "memory": r"\w*MemoryError",
    "no-input": r"EOFError",
    "exit": r"SystemExit",
    "threads": r"RuntimeError: can't start new thread",
    "confined": r"PermissionError",
    "crash": wire.CRASH,
    "too-large": wire.TOO_LARGE,
}

COMMA_IN_ASSIGNMENT = re.compile(r"^[ \t]*\w+ *= *-?(\d+,\d+) *(?:#.*)?$", re.MULTILINE)
COMMA_IN_CALL = re.compile(r"(?:[(=*] ?|, )(\d+,\d+)(?:\)|, | ?\*)")
SIGNS_OF_A_COMMA = "SyntaxError|tuple|sequence|argument|unpack"


def means_broken_task(error: Error) -> bool:
    """Whether this error of the solution means that the task is broken."""
    return error.type in NO_RESULT or is_assertion_of_call(error)


def is_assertion_of_call(error: Error) -> bool:
    return error.type == "AssertionError" and not error.lines


def explain(error: Error, source: str) -> Text:
    if error.type == wire.TIME_OUT:
        line = blamed_line(error, source)
        return say("time-out-at", line=line) if line else say("time-out")
    if is_assertion_of_call(error):
        return say("assertion")
    if comma := decimal_comma(error, source):
        return comma
    if error.type == UNDEFINED_NAME and (name := re.match(r"name '(\w+)'", error.message)):
        return unknown_name(name[1], source, in_program=bool(error.lines))
    for wording, pattern in WORDINGS.items():
        if match := re.match(pattern, f"{error.type}: {error.message}"):
            return say(wording, name=match[match.lastindex or 0])
    return say("error")


def blamed_line(error: Error, source: str) -> int | None:
    """For a time-out, the head of the loop: just where in it the program stopped is chance."""
    if error.type != wire.TIME_OUT:
        return error.line
    nodes = list(ast.walk(parse(source)))
    for kind in ast.While, ast.For:
        for line in reversed(error.lines):
            loops = [n.lineno for n in nodes if isinstance(n, kind) and spans(n, line)]
            if loops:
                return max(loops) if kind is ast.While else min(loops)
    return error.line


def spans(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


def decimal_comma(error: Error, source: str) -> Text | None:
    """`rate = 0,5` is a valid tuple, so the error comes later and says something else."""
    if error.type not in ("TypeError", "ValueError", "SyntaxError"):
        return None
    # In a call, `1,6` is most often two numbers, as in `"You threw " + randint(1,6)`.
    suspect = error.lines if re.search(SIGNS_OF_A_COMMA, f"{error.type} {error.message}") else ()
    for number, line in enumerate(source.split("\n"), 1):
        found = COMMA_IN_ASSIGNMENT.match(line) or (
            number in suspect and COMMA_IN_CALL.search(line)
        )
        if found:
            point = found[1].replace(",", ".")
            return say("decimal-comma", line=number, comma=found[1], point=point)
    return None


def unknown_name(name: str, source: str, in_program: bool) -> Text:
    # Who writes `error` does not mean OSError.
    built_in = {word for word in dir(builtins) if name[:1].isupper() or not word.endswith("Error")}
    known = words(source) | built_in if in_program else bound_by(source)
    by_lower_case = {word.lower(): word for word in sorted(known - {name})}
    similar = difflib.get_close_matches(name.lower(), by_lower_case, 1, 0.75 if in_program else 0.6)
    if not in_program and name in known:
        return say("defined-too-late", name=name)
    wording = "unknown-name" if in_program else "missing"
    if similar:
        return say(f"{wording}-similar", name=name, similar=by_lower_case[similar[0]])
    return say(wording, name=name)
