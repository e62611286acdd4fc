"""Reads code for a statement, built-in, method or module that its task forbids."""

import ast
from collections.abc import Iterator
from typing import Any

from graders.messages import say
from graders.runtimes.python.calls import words
from graders.runtimes.python.syntax import is_global, parse, scopes
from graders.verdict import CheckResult

# With these, code could reach a name without spelling it.
DETOURS = {"eval", "exec", "globals", "vars", "getattr", "__builtins__", "__import__"}
HIDING_MODULES = {"builtins", "importlib", "inspect", "gc"}
HIDING_METHODS = {"__dict__", "__getattribute__", "__globals__", "__self__", "__builtins__"}
HIDING_METHODS |= {"methodcaller", "modules", "f_builtins", "f_back", "_getframe"}
# Built-ins in other spellings: as a method, and as the last letter of a format.
METHODS_OF = {f"__{name}__": name for name in ("abs", "divmod", "format", "len", "pow", "reversed")}
FORMATS_OF = {"b": "bin", "o": "oct", "x": "hex", "X": "hex"}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
STATEMENTS: dict[str, tuple[type[ast.AST], ...]] = {
    "for": (ast.For, ast.AsyncFor, *COMPREHENSIONS),
    "while": (ast.While,),
    "if": (ast.If, ast.IfExp),
    "match": (ast.Match,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "def": (ast.FunctionDef, ast.AsyncFunctionDef),
    "lambda": (ast.Lambda,),
    "class": (ast.ClassDef,),
    "return": (ast.Return,),
    "yield": (ast.Yield, ast.YieldFrom),
    "import": (ast.Import, ast.ImportFrom),
    "global": (ast.Global,),
    "nonlocal": (ast.Nonlocal,),
    "try": (ast.Try, ast.TryStar),
    "raise": (ast.Raise,),
    "assert": (ast.Assert,),
    "with": (ast.With, ast.AsyncWith),
    "del": (ast.Delete,),
    "pass": (ast.Pass,),
}
KEYWORD_OF = {kind: keyword for keyword, kinds in STATEMENTS.items() for kind in kinds}


def forbidden_use(source: str, forbid: tuple[str, ...], setup: str) -> CheckResult | None:
    tree = parse(source)
    nodes = list(ast.walk(tree))
    found = [*statements(nodes, set(forbid)), *mentions(nodes, set(forbid))]
    excused = harmless(tree, source, setup) if found else set()
    for node, wording, name in found:
        if node not in excused:
            message = say(wording, name=name, line=node.lineno)
            return CheckResult(say("rules"), False, message, line=node.lineno)
    return None


def statements(nodes: list[ast.AST], forbidden: set[str]) -> Iterator[tuple[Any, str, str]]:
    for node in nodes:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), _, [ast.Constant("__main__")])):
                continue
        keywords = {KEYWORD_OF.get(type(node))}
        if isinstance(node, COMPREHENSIONS) and any(loop.ifs for loop in node.generators):
            keywords.add("if")
        yield from ((node, "forbidden", keyword) for keyword in forbidden & keywords)


def mentions(
    nodes: list[ast.AST], forbidden: set[str]
) -> Iterator[tuple[ast.expr | ast.stmt, str, str]]:
    """Each place that spells a forbidden name or a detour, with the wording for it and the name."""
    imports = imported_names(nodes)
    starred = [
        f"{node.module}."
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    ]
    for node in nodes:
        match node:
            case ast.Call(ast.Name("getattr") as callee, [_, ast.Constant(str(name)), *_]):
                callee.id = ""  # harmless with the name spelt out
                names, hiding = {name}, HIDING_METHODS
            case ast.Call(ast.Name("attrgetter") | ast.Attribute(attr="attrgetter"), [first, *_]):
                names = {str(first.value) if isinstance(first, ast.Constant) else "attrgetter"}
                hiding = {"attrgetter", *HIDING_METHODS}
            case ast.Name(name, ast.Load()):
                names, hiding = {name, *(module + name for module in starred)}, DETOURS
            case ast.Attribute(attr=name, ctx=ast.Load()):
                names, hiding = (
                    {name, *dotted(node, imports), METHODS_OF.get(name, name)},
                    HIDING_METHODS,
                )
            case ast.FormattedValue(format_spec=ast.JoinedStr([*_, ast.Constant(str(spec))])):
                names, hiding = {"" if "%" in spec else FORMATS_OF.get(spec[-1:], "")}, set()
            case ast.Import(aliases):
                names = {part for alias in aliases for part in parts(alias.name)}
                hiding = HIDING_MODULES
            case ast.ImportFrom(str(module), aliases):
                names = {part for alias in aliases for part in parts(f"{module}.{alias.name}")}
                hiding = DETOURS | HIDING_MODULES | HIDING_METHODS
            case _:
                continue
        for wording, banned in ("forbidden", forbidden), ("detour", hiding):
            if used := names & banned:
                yield node, wording, min(used)


def harmless(tree: ast.Module, source: str, setup: str) -> set[ast.AST]:
    """The places where a name means something else than the built-in or library's."""
    outside = outside_names(source)
    own = own_attributes(tree) | own_attributes(parse(setup))
    nodes = type_hints(tree)
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) if name not in outside:
                nodes.add(node)
            case ast.Attribute(attr=name) if name in own:
                nodes.add(node)
            case ast.Attribute(_, "modules") if "sys" not in words(source):
                nodes.add(node)
            case ast.Attribute(owner, "max" | "min") if name_of(owner) == "float_info":
                nodes.add(node)
    return nodes


def type_hints(tree: ast.Module) -> set[ast.AST]:
    """The nodes within annotations, which the sandbox does not evaluate."""
    hints = (
        getattr(node, "annotation", None) or getattr(node, "returns", None)
        for node in ast.walk(tree)
    )
    return {part for hint in hints if hint for part in ast.walk(hint)}


def parts(module: str) -> set[str]:
    names = module.removeprefix("_").split(".")  # _heapq is heapq's other half
    return {*names, *(".".join(names[:end]) for end in range(2, len(names) + 1))}


def imported_names(nodes: list[ast.AST]) -> dict[str, str]:
    """The full name of what each imported name stands for."""
    return {
        alias.asname or alias.name: f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }


def dotted(node: ast.expr, imports: dict[str, str]) -> set[str]:
    """An attribute as it is written, such as np.mean, and in full, such as numpy.mean."""
    names: list[str] = []
    while isinstance(node, ast.Attribute) and len(names) < 5:
        names.insert(0, node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        return set()
    return {".".join([first, *names]) for first in (node.id, imports.get(node.id, node.id))}


def outside_names(source: str) -> set[str]:
    """Global names that are used but not made by the program. The sandbox settles doubtful ones."""
    symbols = [
        (symbol, depth == 0 or is_global(symbol))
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
            names |= {name_of(member) for member in node.body}
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            names.add(node.attr)
        elif isinstance(node, ast.Call) and name_of(node.func) == "namedtuple":
            names |= words(ast.unparse(node))
    return names - HIDING_METHODS


def name_of(node: ast.AST) -> str:
    """What an expression is called, or what a statement defines."""
    match node:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.FunctionDef(name):
            return name
        case ast.AnnAssign(target) | ast.Assign([target, *_]):
            return name_of(target)
    return ""
