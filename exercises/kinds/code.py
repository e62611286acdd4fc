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
from graders.programs.hiding import hide_last_third
from graders.question import Question


class CheckSchema(Table):
    calls: Annotated[tuple[Python, ...], Listed] = ()
    stdin: Strings = ()
    title: Wording = Field(default_factory=dict)
    points: float = Field(1, ge=0)
    hidden: bool | None = None
    tolerance: float | None = Field(None, ge=0)
    any_sequence: bool = False
    any_order: bool = False
    compare_message: bool = False
    compare_files: bool = True
    loose: bool = False
    exact: bool = False
    synonyms: tuple[tuple[str, ...], ...] = ()
    translate: Translations = Field(default_factory=dict)

    @model_validator(mode="after")
    def _runs_something(self) -> Self:
        if bool(self.calls) == bool(self.stdin):
            raise ValueError('give either calls or stdin (stdin = [""] runs a program on no input)')
        return self

    def as_check(self) -> Check:
        return Check(**self.model_dump(exclude={"hidden"}), hidden=bool(self.hidden))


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
        inputs = folder.optional_python("inputs.py")
        checks = [check.as_check() for check in self.check]
        if not (inputs or any(check.hidden for check in checks)):
            checks = hide_last_third(checks, exempt=[check.hidden is False for check in self.check])
        return Code(
            solution=program(answer),
            checks=tuple(checks),
            surroundings=self.surroundings(folder),
            forbid=self.forbid,
            all_or_nothing=self.all_or_nothing,
            unbounded=self.unbounded,
            inputs=inputs,
            mistakes=wrong_programs(folder, program),
        )
