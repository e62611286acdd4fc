"""Choose one option, or several."""

from typing import Self

from pydantic import Field, model_validator

from exercises.folder import Folder
from exercises.schema import Table, TaskSchema, Wording
from graders.kinds.choice import Choice
from graders.options import Option


class OptionSchema(Table):
    text: Wording = Field(min_length=1)
    explanation: Wording = Field(default_factory=dict)
    right: bool = False
    weight: float | None = Field(None, ge=-1, le=1)


class Schema(TaskSchema):
    option: tuple[OptionSchema, ...] = Field(min_length=2)
    several: bool | None = None
    shuffle: bool = True

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if not any(option.right for option in self.option):
            raise ValueError("no [[option]] has right = true")
        return self

    def question(self, folder: Folder) -> Choice:
        right = sum(option.right for option in self.option)
        return Choice(
            options=tuple(Option(**dict(option)) for option in self.option),
            several=right > 1 if self.several is None else self.several,
            shuffle=self.shuffle,
        )
