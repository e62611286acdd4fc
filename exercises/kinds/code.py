"""Write a program. Fill-in and find-the-bug tasks are checked with the same keys."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field, model_validator

from exercises.folder import Folder
from exercises.mistakes import wrong_programs
from exercises.schema import (
    Listed,
    Python,
    RunsCode,
    Strings,
    Table,
    TaskSchema,
    Translations,
    Wording,
)
from graders.kinds.code import Code
from graders.programs.checks import Check
from graders.question import Question


class CheckSchema(Table):
    calls: Annotated[tuple[Python, ...], Listed] = ()
    stdin: Strings = ()
    title: Wording = Field(default_factory=dict)
    points: float = Field(1, ge=0)
    hidden: bool = False
    tolerance: float | None = Field(None, ge=0)
    any_sequence: bool = False
    loose: bool = False
    exact: bool = False
    synonyms: tuple[tuple[str, ...], ...] = ()
    translate: Translations = Field(default_factory=dict)

    @model_validator(mode="after")
    def _runs_something(self) -> Self:
        if bool(self.calls) == bool(self.stdin):
            raise ValueError('give either calls or stdin (stdin = [""] runs a program on no input)')
        return self


class Schema(TaskSchema, RunsCode):
    check: Annotated[tuple[CheckSchema, ...], Listed] = Field(min_length=1)
    forbid: Strings = ()
    all_or_nothing: bool = False
    unbounded: Annotated[tuple[Python, ...], Listed] = ()
    equivalent: Strings = ()  # mutants of the solution that are as right as it is

    def question(self, folder: Folder) -> Question:
        return self.code(folder, folder.python("solution.py"))

    def code(self, folder: Folder, answer: str, program: Callable[[str], str] = str) -> Code:
        """The checks, given the right answer and what makes a whole program of an answer."""
        return Code(
            solution=program(answer),
            checks=tuple(Check(**dict(check)) for check in self.check),
            surroundings=self.surroundings(folder),
            forbid=self.forbid,
            all_or_nothing=self.all_or_nothing,
            unbounded=self.unbounded,
            inputs=folder.optional_python("inputs.py"),
            mistakes=wrong_programs(folder, program),
        )
