"""What the grader asks of a confined process."""

from dataclasses import dataclass, field
from typing import Literal

from graders.sandbox.wire import MAX_OUTPUT, MAX_VALUE


@dataclass(frozen=True, eq=False)
class Surroundings:
    """What a task gives to every program that is run for it."""

    setup: str = ""
    packages: tuple[str, ...] = ()  # by the names that they are imported under
    files: dict[str, bytes] = field(default_factory=dict)
    writes: tuple[str, ...] = ()
    time_limit: float = 2.0  # CPU seconds

    def describe(self, forbid: tuple[str, ...] = ()) -> dict[str, object]:
        return {"setup": self.setup, "files": self.files, "writes": self.writes, "forbid": forbid}


@dataclass(frozen=True)
class Step:
    action: Literal["run", "extend", "call"]  # a method of guest.runner.Runner
    source: str = ""  # a program, or the statements that lead up to a call's value
    expression: str = "None"
    names: tuple[str, ...] | None = None  # what a call takes from the program; None for everything
    local: tuple[str, ...] = ()  # those of them that it may set without changing the program's
    before: str = ""  # makes the call's other names
    stdin: str = ""
    for_calls: bool = False  # the run goes on past a statement that lacks input
    files_to_restore: tuple[str, ...] = ()  # files whose changes by this run the calls do not see
    terminal: bool = False
    traced: bool = False
    value_room: int = MAX_VALUE
    output_room: int = MAX_OUTPUT
