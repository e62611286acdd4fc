"""Tries a program past a limit that it has set itself, such as `min(epochs, 5000)`.

Checks that went past every such limit would make each attempt slow.
"""

import ast
import re
from copy import copy
from functools import lru_cache

from graders.once import once
from graders.programs.checks import Check, last_with
from graders.programs.fitted.constants import behind
from graders.programs.reference import Reference
from graders.programs.trial import Round, Trial

LARGEST = 2**17


def stops_short(reference: Reference, trial: Trial, calls: tuple[str, ...]) -> bool:
    """Make the calls with N above each number that the program uses and the checks do not reach."""
    used = numbers_used(trial.tree, called(calls))
    reached = max(check.largest_number for check in reference.checks)
    limit = max((number for number in used if reached <= number < LARGEST), default=0)
    # A power of two, so that the solution need be run for few sizes.
    rounds = rounds_at(reference, calls, 2 ** int(limit).bit_length()) if limit else []
    # The time limit was not set for such sizes.
    return any(p.failures and not p.outcomes[-1].fatal for p in map(trial.play, rounds))


@lru_cache
def called(calls: tuple[str, ...]) -> dict[str, int]:
    """Each function, and how many arguments it is given."""
    nodes = Check(calls).nodes
    return {ast.unparse(node.func): len(node.args) for node in nodes if isinstance(node, ast.Call)}


@once
def rounds_at(reference: Reference, calls: tuple[str, ...], size: int) -> list[Round]:
    model = last_with(reference.checks, calls=True)
    checks = [model.on([re.sub(r"\bN\b", str(size), call)]) for call in calls]
    return reference.rounds(checks, strict=False)


def numbers_used(program: ast.Module, functions: dict[str, int]) -> set[float]:
    """In these functions, and in all the functions and constants that they refer to."""
    parts: list[ast.stmt] = []
    for node in program.body:
        match node:
            case ast.FunctionDef(name, signature) if len(signature.args) <= functions.get(name, 0):
                parts.append(plain := copy(node))  # the call overrides its defaults
                plain.args = ast.arguments([], signature.args, None, [], [], None, [])
            case _ if not isinstance(getattr(node, "value", None), (ast.Call, ast.List)):
                parts.append(node)  # its own run and data are no limit
    nodes = [*ast.walk(behind(functions, parts))]
    every = {n.right for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Mod)}
    return {number_in(node) for node in nodes if node not in every}  # not epoch % 1000


def number_in(node: ast.AST) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return number
        case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))):
            return float(min(base, LARGEST) ** min(power, LARGEST.bit_length()))  # kept small
    return 0
