"""Reads Python without running it."""

import ast
import symtable
import threading
import warnings
from collections.abc import Iterator

# The parser warns of such things as "\d" in a learner's string; that is no news for our log.
FILENAME = "<answer>"
warnings.filterwarnings("ignore", module=FILENAME)

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)

# Early releases of Python 3.11 and 3.12 keep one depth count for all threads that build a tree.
_parser = threading.Lock()


def parse(source: str) -> ast.Module:
    """The tree, which is empty if there is a syntax error: running the code will report that."""
    try:
        with _parser:
            return ast.parse(source, FILENAME)
    except UNREADABLE:
        return ast.Module([], [])


def scopes(source: str) -> Iterator[symtable.SymbolTable]:
    """The names of the module, and then of every function and class in it."""
    try:
        tables = [symtable.symtable(source, FILENAME, "exec")]
    except UNREADABLE:
        return
    while tables:
        yield (table := tables.pop())
        tables += table.get_children()


def is_global(symbol: symtable.Symbol) -> bool:
    """Of a name in a function. `Symbol.is_global` takes a function called `top` for the module."""
    return symbol.is_declared_global() or (symbol.is_global() and not symbol.is_local())
