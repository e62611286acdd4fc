"""Where the solution rounds 20.775 to two decimals, another order of operations may round it up."""

import ast
import re

from graders.runtimes.python.syntax import UNREADABLE, parse

NUDGES = (1 + 1e-12, 1 - 1e-12)


def nudged_both_ways(solution: str) -> list[str]:
    """The solution with each number that it rounds a hair off. Nothing if it rounds nowhere."""
    return [source for factor in NUDGES if (source := nudged(solution, factor))]


def nudged(solution: str, factor: float) -> str:
    nudging = Nudging(factor)
    try:
        source = ast.unparse(nudging.visit(parse(solution)))
    except UNREADABLE:
        return ""
    return source if nudging.found else ""


class Nudging(ast.NodeTransformer):
    def __init__(self, factor: float) -> None:
        self.nudge = ast.parse(
            f"lambda v: v * {factor} if isinstance(v, float) else v", mode="eval"
        )
        self.found = False
        self.parameters: set[str] = set()

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.FormattedValue(value, format_spec=ast.JoinedStr()) as field:
                field.value = self.nudged(value)
            case ast.Call(ast.Name("round" | "format"), [value, _]) as call:
                call.args[0] = self.nudged(value)
            case ast.Call(ast.Name("round"), [value]) as call:
                # A task that rounds its bare argument is about how ties are rounded.
                if getattr(value, "id", "") not in self.parameters:
                    call.args[0] = self.nudged(value)
            case ast.arg(name):
                self.parameters.add(name)
            case ast.Call(ast.Attribute(ast.Constant(str()), "format"), values):
                values[:] = map(self.nudged, values)
            case ast.BinOp(ast.Constant(str(text)), ast.Mod(), value) as formatting:
                values = value.elts if isinstance(value, ast.Tuple) else [value]
                kinds = re.findall("%[^a-zA-Z%]*([a-zA-Z])", text.replace("%%", ""))
                for index, kind in enumerate(kinds[: len(values)]):
                    if kind in "efg":  # %d cuts off, and 2.0 is no tie
                        values[index] = self.nudged(values[index])
                formatting.right = value if isinstance(value, ast.Tuple) else values[0]
        return node

    def nudged(self, value: ast.expr) -> ast.expr:
        self.found = True
        return value if isinstance(value, ast.Starred) else ast.Call(self.nudge.body, [value], [])
