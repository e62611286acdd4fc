"""Holds a task's `forbid` list where reading the code cannot tell whose name is meant."""

import ast
from typing import Any

GUARD = "<own method>"  # no program can spell this name, so none can rebind it


class ForbiddenError(BaseException):
    pass


def own_method(method: Any, name: str) -> Any:
    if callable(method) and getattr(method, "__module__", None) != "__main__":
        raise ForbiddenError(name)
    return method


class GuardMethods(ast.NodeTransformer):
    """Turns `x.sort` into `own_method(x.sort, "sort")`."""

    def __init__(self, names: list[str]) -> None:
        self.names = names

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if node.attr not in self.names or not isinstance(node.ctx, ast.Load):
            return node
        guarded = ast.Call(ast.Name(GUARD, ast.Load()), [node, ast.Constant(node.attr)], [])
        return ast.fix_missing_locations(ast.copy_location(guarded, node))
