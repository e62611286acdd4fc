"""Decides what each name in a task's call stands for.

The solution's globals stand for the program's own. All else is the task's: built-ins, the
solution's imports, and the set-up's data, made afresh in case the last call changed it.
"""

import ast
import builtins
import re
from dataclasses import dataclass
from typing import Self

from graders.runtimes.python.syntax import is_global, parse, scopes
from graders.sandbox.steps import Step

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
MAKES_A_TYPE = re.compile(r"\w+ = (?:\w+\.)?(?:namedtuple|NamedTuple|Enum|make_dataclass|object)\(")


def split_call(source: str) -> tuple[str, str]:
    """The statements of a call, and the expression at its end."""
    source = source.strip()
    # Here `global` means nothing, but it would take an assignment past the call's scope.
    match [
        node
        for node in ThroughGlobals().visit(parse(source)).body
        if not isinstance(node, ast.Global)
    ]:
        case []:
            return source, "None"
        case [ast.Expr(value)]:
            return "", f"({ast.get_source_segment(source, value)})"
        case [*statements, ast.Expr(value)]:
            return "\n".join(map(ast.unparse, statements)), ast.unparse(value)
        case statements:
            return "\n".join(map(ast.unparse, statements)), "None"


class ThroughGlobals(ast.NodeTransformer):
    """Has a call's function set its globals by `globals()`, which reaches the program's."""

    declared: frozenset[str] = frozenset()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self.declared
        statements = (each for each in node.body if isinstance(each, ast.Global))
        self.declared = frozenset(name for statement in statements for name in statement.names)
        self.generic_visit(node)
        self.declared = outer
        return node

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        return node  # its target must be a name

    def visit_Name(self, node: ast.Name) -> ast.AST:
        is_set = node.id in self.declared and not isinstance(node.ctx, ast.Load)
        return ast.Name(f"globals()[{node.id!r}]", node.ctx) if is_set else node


def words(source: str) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", source))


@dataclass(frozen=True)
class Names:
    defined: set[str]  # by the solution, or shared between it and the set-up
    imports: dict[str, str]  # the solution's, each with the statement that makes it
    data: str  # the set-up without its definitions
    data_names: set[str]
    used_globals: set[str]  # by the solution's functions, so a call's assignment must reach them

    @classmethod
    def of(cls, solution: str, setup: str) -> Self:
        data = [node for node in parse(setup).body if not is_definition(node)]
        data_source = "\n".join(map(ast.unparse, data))
        data_names = bound_by(data_source)
        used_in_functions = {
            symbol.get_name()
            for scope in list(scopes(solution))[1:]
            for symbol in scope.get_symbols()
            if is_global(symbol)
        }
        defined = bound_by(solution) | (data_names & used_in_functions)
        imports = imports_of(solution)
        provided = {*imports, *dir(builtins)} - defined
        return cls(
            defined, imports, data_source, data_names - defined, used_in_functions - provided
        )

    def step(self, call: str) -> Step:
        used = words(call)
        imported = sorted((used & self.imports.keys()) - self.defined)
        assigned, deleted = changed_by(call)
        shared = (used & self.defined) | (assigned & self.used_globals) | (deleted - assigned)
        # With nothing else to test, the import is the solution, as in `from math import gcd`.
        names = tuple(sorted(shared) or imported)
        before = [self.imports[name] for name in imported if name not in names]
        if used & self.data_names:
            before.append(self.data)
        local = tuple(assigned.intersection(names) - self.used_globals)
        return Step("call", *split_call(call), names, local, "\n".join(before))


def changed_by(call: str) -> tuple[set[str], set[str]]:
    """The names that a call assigns to, and those that it deletes."""
    names = [node for node in ast.walk(parse(call.strip())) if isinstance(node, ast.Name)]
    deleted = {node.id for node in names if isinstance(node.ctx, ast.Del)}
    stored = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return bound_by(call.strip()) - (deleted - stored), deleted


def is_definition(node: ast.stmt) -> bool:
    """Whether a statement must run only once. A second class would fail `isinstance`."""
    return isinstance(node, DEFINITIONS) or bool(MAKES_A_TYPE.match(ast.unparse(node)))


def bound_by(source: str) -> set[str]:
    return {
        symbol.get_name()
        for depth, scope in enumerate(scopes(source))
        for symbol in scope.get_symbols()
        if symbol.is_assigned() and (depth == 0 or symbol.is_declared_global())
    }


def imports_of(source: str) -> dict[str, str]:
    return {
        (alias.asname or alias.name).partition(".")[0]: (
            f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
        )
        + f"import {ast.unparse(alias)}"
        for node in parse(source).body
        if isinstance(node, (ast.Import, ast.ImportFrom))
        for alias in node.names
    }


def callee(step: Step) -> tuple[str, ...]:
    """The first function that gives a call its value, and the methods that follow."""
    return tuple(re.findall(r"(?:^\(?|\.)(\w+)\(", step.expression))
