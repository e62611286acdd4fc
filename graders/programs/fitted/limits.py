"""Tries a program past a limit that it has set itself, such as `min(epochs, 5000)`.

Checks that went past every such limit would make each attempt slow.
"""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache

from graders.once import once
from graders.programs.checks import Check, last_with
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
    return reference.rounds(checks, strict=False) if checks else []


def numbers_used(program: ast.Module, functions: dict[str, int]) -> set[float]:
    """In these functions, and in all the functions and constants that they refer to."""
    definitions: dict[str, list[ast.AST]] = {}
    for node in program.body:
        match node:
            case ast.FunctionDef(name, signature) if len(signature.args) <= functions.get(name, 0):
                definitions[name] = [*signature.args, *node.body]  # the call overrides defaults
            case ast.FunctionDef(name) | ast.ClassDef(name):
                definitions[name] = [node]
            case ast.Assign(value=value) | ast.AnnAssign(value=value):
                if not isinstance(value, (ast.Call, ast.List)):  # its own run and data are no limit
                    for name in names_in(ast.walk(node)):
                        definitions.setdefault(name, []).append(node)
    numbers: set[float] = set()
    names = set(functions)
    while due := names & definitions.keys():
        nodes = [node for part in definitions.pop(due.pop()) for node in ast.walk(part)]
        names |= names_in(nodes) - {node.arg for node in nodes if isinstance(node, ast.arg)}
        every = {n.right for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Mod)}
        numbers |= {number_in(node) for node in nodes if node not in every}  # not epoch % 1000
    return numbers


def number_in(node: ast.AST) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return number
        case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))):
            return float(min(base, LARGEST) ** min(power, LARGEST.bit_length()))  # kept small
    return 0


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name)}
