"""Finds the use of a built-in, method or module that a task forbids, by reading the code."""

import ast

from graders.messages import say
from graders.syntax import parse, scopes
from graders.verdict import CheckResult

# With these, code could reach a name without spelling it.
DETOURS = {"eval", "exec", "globals", "vars", "getattr", "__builtins__", "__import__", "builtins"}
DETOURS |= {"importlib", "inspect", "gc"}
HIDING_METHODS = {"__dict__", "__getattribute__", "__globals__", "__self__", "__builtins__"}
HIDING_METHODS |= {"methodcaller", "modules", "f_builtins", "f_back", "_getframe"}


def forbidden_use(source: str, forbid: tuple[str, ...]) -> CheckResult | None:
    tree = parse(source)
    outside = outside_names(source)
    methods = own_attributes(tree)
    forbidden = set(forbid)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("getattr") as callee, [_, ast.Constant(str(name)), *_]):
                callee.id = ""  # harmless with the name spelt out
                names, hiding = {name}, HIDING_METHODS
            case ast.Call(ast.Name("attrgetter") | ast.Attribute(attr="attrgetter"), [first, *_]):
                names = {str(first.value) if isinstance(first, ast.Constant) else "attrgetter"}
                hiding = {"attrgetter", *HIDING_METHODS}
            case ast.Name(name, ast.Load()) if name in outside:
                names, hiding = {name}, DETOURS
            case ast.Attribute(attr=name, ctx=ast.Load()) if name not in methods:
                names, hiding = {name, dotted(node)}, HIDING_METHODS
            case ast.Import(aliases):
                names, hiding = {part for alias in aliases for part in parts(alias.name)}, DETOURS
            case ast.ImportFrom(str(module), aliases):
                names = {part for alias in aliases for part in parts(f"{module}.{alias.name}")}
                hiding = DETOURS | HIDING_METHODS
            case _:
                continue
        for wording, banned in ("forbidden", forbidden), ("detour", hiding):
            if used := names & banned:
                message = say(wording, name=min(used), line=node.lineno)
                return CheckResult(say("rules"), False, message, line=node.lineno)
    return None


def parts(module: str) -> set[str]:
    names = module.removeprefix("_").split(".")  # _heapq is heapq's other half
    return {*names, *(".".join(names[:end]) for end in range(2, len(names) + 1))}


def dotted(node: ast.Attribute) -> str:
    return f"{node.value.id}.{node.attr}" if isinstance(node.value, ast.Name) else ""


def outside_names(source: str) -> set[str]:
    """Global names that are used but not made by the program. The sandbox settles doubtful ones."""
    symbols = [
        (symbol, depth == 0 or symbol.is_global())
        for depth, scope in enumerate(scopes(source))
        for symbol in scope.get_symbols()
    ]
    used = {symbol.get_name() for symbol, is_global in symbols if is_global}
    own = {symbol.get_name() for symbol, is_global in symbols if is_global and symbol.is_assigned()}
    return used - (own - DETOURS)


def own_attributes(tree: ast.Module) -> set[str]:
    """What `x.name` may mean in the program's own classes. `guest.guard` checks that it does."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            names |= {member.name for member in node.body if isinstance(member, ast.FunctionDef)}
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            names.add(node.attr)
    return names - HIDING_METHODS
