"""Finds the numbers in code that may limit the size of its input, as in `min(epochs, 5000)`."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from functools import lru_cache

from graders.runtimes.python.syntax import parse

LARGEST = 2**17


def largest_number(calls: tuple[str, ...]) -> float:
    values = (node.value for node in nodes_of(calls) if isinstance(node, ast.Constant))
    return max((value for value in values if isinstance(value, (int, float))), default=0)


@lru_cache
def called(calls: tuple[str, ...]) -> dict[str, int]:
    """Each function, and how many arguments it is given."""
    nodes = nodes_of(calls)
    return {ast.unparse(node.func): len(node.args) for node in nodes if isinstance(node, ast.Call)}


def nodes_of(calls: tuple[str, ...]) -> list[ast.AST]:
    return [node for call in calls for node in ast.walk(parse(call))]


def numbers_used(source: str, calls: tuple[str, ...]) -> set[float]:
    """The numbers in the called functions, and in all that those refer to."""
    functions = called(calls)
    parts: list[ast.stmt] = []
    for node in parse(source).body:
        match node:
            case ast.FunctionDef(name, signature) if len(signature.args) <= functions.get(name, 0):
                parts.append(plain := copy(node))  # the call overrides its defaults
                plain.args = ast.arguments([], signature.args, None, [], [], None, [])
            case _ if not isinstance(getattr(node, "value", None), (ast.Call, ast.List)):
                parts.append(node)  # its own run and data are no limit
    nodes = [*ast.walk(definitions_of(functions, parts))]
    every = {n.right for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Mod)}
    return {number_in(node) for node in nodes if node not in every}  # not epoch % 1000


def number_in(node: ast.AST) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return number
        case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))):
            return float(min(base, LARGEST) ** min(power, LARGEST.bit_length()))  # kept small
    return 0


def definitions_of(names: Iterable[str], statements: list[ast.stmt]) -> ast.Module:
    """What defines these names and all that they use, which leaves out the learner's own tests."""
    definitions: dict[str, list[ast.stmt]] = defaultdict(list)
    for statement in statements:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                definitions[name].append(statement)
            case ast.Assign([target, *_]) | ast.AnnAssign(target):
                for name in free_names(target):
                    definitions[name].append(statement)
    found: list[ast.stmt] = []
    used = set(names)
    while due := used & definitions.keys():
        found += (statements := definitions.pop(due.pop()))
        used.update(*map(free_names, statements))
    return ast.Module(found, [])


def free_names(tree: ast.AST) -> set[str]:
    nodes = [*ast.walk(tree)]
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {node.id for node in nodes if isinstance(node, ast.Name)} - parameters
