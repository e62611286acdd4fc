"""Gets a program's functions defined even though it asks for input that there is not."""

import ast
from collections.abc import Callable
from itertools import islice

# As from `int(sys.stdin.readline())` with nothing to read.
EMPTY_READ = (ValueError, IndexError, StopIteration)


def run_the_rest(
    program: ast.Module, filename: str, error: BaseException, run: Callable[[ast.Module], None]
) -> None:
    """Run the statements after the one that raised the error. Those that fail too are skipped."""
    place = place_of(error, filename)
    for statement in program.body:
        if (statement.lineno, statement.col_offset) > place:
            try:
                run(ast.Module([statement], []))
            except (Exception, SystemExit) as further:
                if is_slip(further, program):
                    raise


def is_slip(error: BaseException, program: ast.Module) -> bool:
    """Whether no input would have prevented it: a name that is bound nowhere, or a bad import."""
    if isinstance(error, NameError) and error.name:
        return error.name not in {name for node in ast.walk(program) for name in bound_by(node)}
    return isinstance(error, ImportError)


def bound_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    return [str(getattr(node, "asname", None) or getattr(node, "name", "")).partition(".")[0]]


def place_of(error: BaseException, filename: str) -> tuple[int, int]:
    """The line and column in the program's outermost frame."""
    entry = error.__traceback__
    while entry and entry.tb_frame.f_code.co_filename != filename:
        entry = entry.tb_next
    if not entry:
        return 0, 0
    line, _, column, _ = next(
        islice(entry.tb_frame.f_code.co_positions(), entry.tb_lasti // 2, None)
    )
    return line or 0, column or 0
