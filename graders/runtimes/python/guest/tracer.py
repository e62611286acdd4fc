"""Records a program line by line, with its variables."""

import reprlib
import sys
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any

MAX_STEPS = 400
MAX_VARIABLES = 24

brief = reprlib.Repr()
brief.maxlist = brief.maxtuple = brief.maxdict = brief.maxset = 20
brief.maxstring = brief.maxother = 80
brief.maxlevel = 3


class TraceFull(BaseException):
    pass


def record(
    work: Callable[[], object], filename: str, printed: Callable[[], bytes], steps: list[object]
) -> None:
    """Add a step before each line runs and as each function ends. `steps` outlasts an error."""

    def note(frame: FrameType, event: str, result: object) -> Any:
        function = frame.f_code.co_name
        if frame.f_code.co_filename != filename or function.endswith(("comp>", "<genexpr>")):
            return None
        if event in ("line", "return"):
            if len(steps) == MAX_STEPS:
                raise TraceFull
            shown = variables(frame)
            if event == "return" and function != "<module>":
                shown.append(["return", describe(result)])
            length = len(printed().decode(errors="replace"))
            steps.append([frame.f_lineno, function, shown, length])
        return note

    sys.settrace(note)
    try:
        work()
    except TraceFull:
        pass
    finally:
        sys.settrace(None)


def variables(frame: FrameType) -> list[list[str]]:
    return [
        [name, describe(value)]
        for name, value in frame.f_locals.items()
        if not (name.startswith("__") or callable(value) or isinstance(value, ModuleType))
    ][:MAX_VARIABLES]


def describe(value: object) -> str:
    return (f"{value:.6}" if isinstance(value, float) else brief.repr(value))[:200]
