"""A cache for work that thirty attempts may ask for in the same moment."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


def once(
    work: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """Remember results on the first argument, so that they go when an edited task does."""

    @wraps(work)
    def remembered(owner: Owner, /, *rest: Arguments.args, **named: Arguments.kwargs) -> Result:
        memory: dict[Hashable, Any] = vars(owner).setdefault("_once", {})
        key = (work, *rest, *named.items())
        if key not in memory:
            with memory.setdefault((key, "lock"), threading.Lock()):
                if key not in memory:
                    memory[key] = work(owner, *rest, **named)
        result: Result = memory[key]
        return result

    return remembered
