"""Finds the data that stands in a call, and the places where a program looks for such data."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

# Data without its type: [3, 9], (3, 9) and "3 9" are all "3,9".
Spelling = str

LOOKUPS = (ast.Compare, ast.Dict, ast.MatchValue, ast.Tuple)
EQUALITIES = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)
BASE_CASE = re.compile(r"(?:[012](?:\.0)?(?:,[012])?|True|False|None|__main__)?")


def spelling(text: str) -> Spelling:
    return ",".join(re.findall(r"[\w.]+", text)) or text.strip()


def spelling_of(node: ast.expr) -> Spelling | None:
    """None unless the node is plain data."""
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        return None
    return spelling(value if isinstance(value, str) else ast.unparse(node).strip("[](){}"))


def is_base_case(data: Spelling) -> bool:
    """Right programs look for 0, 1 and the empty list all the time."""
    return bool(BASE_CASE.fullmatch(data))


def data_in(node: ast.AST) -> Iterator[Spelling]:
    """Each whole literal: a list, but not its items."""
    if isinstance(node, ast.expr) and (data := spelling_of(node)) is not None:
        yield data
    else:
        for child in ast.iter_child_nodes(node):
            yield from data_in(child)


def tables(tree: ast.AST) -> list[dict[ast.expr, Spelling]]:
    """The keys of each lookup: a dict's, or all that one variable is compared with."""
    nodes = list(ast.walk(tree))
    named = {getattr(n.targets[0], "id", ""): n.value for n in nodes if isinstance(n, ast.Assign)}
    keys: dict[object, list[ast.expr]] = defaultdict(list)
    for node in (node for node in nodes if isinstance(node, LOOKUPS)):
        match node:
            case ast.Compare(left, [operator], [right]) if isinstance(operator, EQUALITIES):
                for subject, key in (left, right), (right, left):
                    if isinstance(subject, (ast.Name, ast.Tuple, ast.Call)):
                        key = named.get(key.id, key) if isinstance(key, ast.Name) else key
                        whole, *parts = with_parts(key)
                        is_among = isinstance(operator, (ast.In, ast.NotIn))
                        keys[ast.dump(subject)] += parts if is_among else [whole, *parts]
            case ast.Dict(entries):
                keys[node] += [part for key in entries if key for part in with_parts(key)]
            case ast.MatchValue(key):
                keys[ast.Match].append(key)
            case ast.Tuple([ast.List() | ast.Constant(str()) as key, _]):  # a case and its answer
                keys[ast.Tuple].append(key)
    return [
        {key: data for key in table if (data := spelling_of(key)) and not is_base_case(data)}
        for table in keys.values()
    ]


def keys_in(tree: ast.AST) -> set[Spelling]:
    return {data for table in tables(tree) for data in table.values()}


def with_parts(key: ast.expr) -> list[ast.expr]:
    return [key, *(part for item in getattr(key, "elts", ()) for part in with_parts(item))]


class Blanking(ast.NodeTransformer):
    """Makes some keys match nothing."""

    def __init__(self, keys: set[ast.expr]) -> None:
        self.keys = keys

    def visit(self, node: ast.AST) -> ast.AST:
        return ast.Constant("\0") if node in self.keys else self.generic_visit(node)
