"""What the TOML files of a course may say. Each kind of task adds its keys in kinds/."""

import ast
from abc import abstractmethod
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)

from exercises.folder import Folder
from graders.question import Question
from graders.sandbox.steps import Surroundings
from graders.text import LANGUAGES, Text


def _by_language(value: Any) -> Any:
    if not isinstance(value, dict):
        return {"": value} if value != "" else {}
    if not set(value) <= set(LANGUAGES):
        raise ValueError(f"the languages are {' and '.join(LANGUAGES)}, not {', '.join(value)}")
    return value


def _parsed(source: str) -> str:
    try:
        ast.parse(source)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError(f"{source[:200]!r} is not valid Python: {error}") from error
    return source


# Where a list is expected, a lone value stands for a list of one.
Listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Wording = Annotated[Text, BeforeValidator(_by_language)]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Translations = Annotated[dict[str, dict[Phrase, Phrase]], BeforeValidator(_by_language)]
Python = Annotated[str, AfterValidator(_parsed)]
Strings = Annotated[tuple[str, ...], Listed]


class Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )


class CourseSchema(Table):
    lessons: Strings = ()


class RunsCode(Table):
    """The keys of whatever runs Python."""

    setup: Python = ""
    packages: Strings = ()
    files: Strings = ()
    writes: Strings = ()
    time_limit: float = Field(2.0, gt=0, le=60)

    def surroundings(self, folder: Folder) -> Surroundings:
        return Surroundings(
            setup=self.setup,
            packages=self.packages,
            files={PurePath(name).name: folder.data(name) for name in self.files},
            writes=self.writes,
            time_limit=self.time_limit,
        )


class LessonSchema(RunsCode):
    time_limit: float = Field(5.0, gt=0, le=60)
    closed: bool = False


class TaskSchema(Table):
    kind: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
    title: Wording = Field(default_factory=dict)
    statement: Wording = Field(default_factory=dict)
    hints: Annotated[tuple[Wording, ...], Listed] = ()
    explanation: Wording = Field(default_factory=dict)

    @abstractmethod
    def question(self, folder: Folder) -> Question:
        """What is graded, from these keys and the files beside task.toml."""


def title_from(name: str) -> Text:
    """A stand-in for the title that the author did not give."""
    return {"": name.replace("-", " ").replace("_", " ").capitalize()}
