"""Small wrong changes to a program, each of which good checks reject."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

SWAPS: dict[type[ast.AST], tuple[str, ...]] = {  # an operator, then what may stand in its place
    ast.Add: ("+", "-"),
    ast.Sub: ("-", "+"),
    ast.Mult: ("*", "/"),
    ast.Div: ("/", "*"),
    ast.FloorDiv: ("//", "/"),
    ast.Mod: ("%", "//"),
    ast.Pow: ("**", "*"),
    ast.BitAnd: ("&", "|"),
    ast.BitOr: ("|", "&"),
    ast.Lt: ("<", "<=", ">"),
    ast.LtE: ("<=", "<", ">="),
    ast.Gt: (">", ">=", "<"),
    ast.GtE: (">=", ">", "<="),
    ast.Eq: ("==", "!="),
    ast.NotEq: ("!=", "=="),
    ast.In: ("in", "not in"),
    ast.NotIn: ("not", ""),
    ast.Is: ("is", "is not"),
    ast.IsNot: ("not", ""),
    ast.And: ("and", "or"),
    ast.Or: ("or", "and"),
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Raise, ast.Break, ast.Continue)

Located = ast.expr | ast.stmt
Edit = tuple[int, int, str]  # from this byte to that one, put this text


@dataclass(frozen=True)
class Mutant:
    line: int
    name: str  # the changed line, which is how an author marks it as equivalent
    source: str


def mutants(source: str) -> list[Mutant]:
    program = Program(source)
    found = {}
    for node in _nodes(program.tree):
        for edit in _changes(node, program):
            changed = program.edited(edit)
            line = program.data.count(b"\n", 0, edit[0]) + 1
            name = changed.split("\n")[line - 1].strip()
            if isinstance(node, ast.stmt) and edit[2] == "pass":
                name = "without " + program.text(node).partition("\n")[0]
            found[changed] = Mutant(line, name, changed)
    return sorted(found.values(), key=lambda mutant: mutant.line)


class Program:
    """Source that is edited in place, so that a change reads as its author would write it."""

    def __init__(self, source: str) -> None:
        self.tree = ast.parse(source)
        self.data = source.encode()  # columns count bytes
        self.lines = [0, 0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def start(self, node: Located) -> int:
        return self.lines[node.lineno] + node.col_offset

    def end(self, node: Located) -> int:
        return self.lines[node.end_lineno or 0] + (node.end_col_offset or 0)

    def text(self, node: Located) -> str:
        return self.data[self.start(node) : self.end(node)].decode()

    def put(self, node: Located, text: str) -> Edit:
        return self.start(node), self.end(node), text

    def edited(self, edit: Edit) -> str:
        start, end, text = edit
        return self.data[:start].decode() + text + self.data[end:].decode()

    def swaps(self, left: ast.expr, operator: ast.AST, right: ast.expr) -> Iterator[Edit]:
        old, *others = SWAPS.get(type(operator), ("",))
        gap = self.data[self.end(left) : self.start(right)]
        gap = re.sub(rb"#.*", lambda comment: b" " * len(comment[0]), gap)
        start = self.end(left) + gap.find(old.encode())
        for new in others:
            yield start, start + len(old), new


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All nodes but those whose change would say nothing about the checks."""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert() | ast.arg():
            return  # docstrings, self-tests and annotations
        case ast.JoinedStr():
            return  # before Python 3.12, positions inside f-strings cannot be relied on
        case ast.List() | ast.Tuple() | ast.Set() | ast.Dict() if _is_data(node):
            return
    yield node
    for child in ast.iter_child_nodes(node):
        if child is not getattr(node, "returns", None):
            yield from _nodes(child)


def _is_data(node: ast.expr) -> bool:
    """A table of values is given to learners, so a slip in it is no mistake of theirs."""
    parts = list(ast.walk(node))
    constants = sum(isinstance(part, ast.Constant) for part in parts)
    return constants > 4 and not any(isinstance(part, ast.Name) for part in parts)


def _changes(node: ast.AST, program: Program) -> Iterator[Edit]:
    if isinstance(node, DROPPABLE):
        yield program.put(node, "pass")
    match node:
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            yield from program.swaps(left, operator, right)
        case ast.BoolOp(joiner, [left, right, *_]):
            yield from program.swaps(left, joiner, right)
        case ast.Compare(first, comparisons, others):
            for left, comparison, right in zip([first, *others], comparisons, others, strict=False):
                yield from program.swaps(left, comparison, right)
        case ast.UnaryOp(ast.USub() | ast.Not()):
            yield program.put(node, program.text(node).removeprefix("not").lstrip("- "))
        case ast.Constant(bool(truth)):
            yield program.put(node, str(not truth))
        case ast.Constant(int(whole)):
            yield program.put(node, str(whole + 1))
            yield program.put(node, str(whole - 1))
        case ast.Constant(float(real)):
            yield program.put(node, str(real * 2 or 1.0))
        case (
            ast.Call(ast.Name("range"), [bound] | [_, bound, *_])
            | ast.Slice(upper=ast.expr() as bound)
        ):
            if not isinstance(bound, ast.Constant | ast.Starred):
                yield program.put(bound, f"{program.text(bound)} - 1")
                yield program.put(bound, f"{program.text(bound)} + 1")
        case ast.Call(ast.Name(name) as function) if name in OPPOSITES:
            yield program.put(function, OPPOSITES[name])
