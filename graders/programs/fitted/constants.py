"""Finds the data that stand in a program."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable

from graders.runtimes.python.syntax import is_plain

# Data without their type: [3, 9], (3, 9) and "3 9" are all "3,9".
Spelling = str

DATA = (ast.Constant, ast.UnaryOp, ast.List, ast.Tuple, ast.Set, ast.Dict)
PIECE = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+")
NUMBER = re.compile(r"[\d.]+")
BASE_CASE = re.compile(r"[012\W]?|True|False|None")  # right programs are full of these


def spelling(text: str) -> Spelling:
    return ",".join(piece.removesuffix(".0") for piece in PIECE.findall(text)) or text.strip()


def spelling_of(node: ast.expr) -> Spelling:
    if isinstance(node, ast.Constant):
        return spelling(str(node.value))
    return spelling(ast.unparse(node).strip("[](){}"))


def constants(program: ast.AST) -> dict[ast.expr, Spelling]:
    """A list of them counts as one, and so does each of its items."""
    return telling(ast.walk(program))


def keys(program: ast.AST) -> set[Spelling]:
    """The constants that it keeps in a table or tests for, as opposed to reckoning with."""
    nodes = [*ast.walk(program)]
    assignments = (node for node in nodes if isinstance(node, ast.Assign))
    unpacked = {a.value for a in assignments if isinstance(a.targets[0], ast.Tuple)}  # a, b = 2, 3
    found = {key for node in nodes if node not in unpacked for key in keys_of(node)}
    return {*telling(found - unpacked).values()}


def looked_for(program: ast.AST) -> set[Spelling]:
    return keys(program) | {d for d in constants(program).values() if not NUMBER.fullmatch(d)}


def keys_of(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [right]):
            return [left, right]
        case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(items):
            return [*filter(None, items)]
        case ast.Call(ast.Attribute(ast.Constant(str(words)), "split")):
            return [*map(ast.Constant, words.split())]
        case ast.MatchValue(key) | ast.Assign(value=key):
            return [key]
    return []


def behind(names: Iterable[str], statements: list[ast.stmt]) -> ast.Module:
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


def telling(nodes: Iterable[ast.AST]) -> dict[ast.expr, Spelling]:
    spelt: dict[ast.expr, Spelling] = {
        node: spelling_of(node) for node in nodes if isinstance(node, DATA) and is_plain(node)
    }
    return {node: data for node, data in spelt.items() if not BASE_CASE.fullmatch(data)}
