"""Fill the gaps in a text. A gap takes the keys of a short answer, a number or a choice."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator

from exercises.folder import Folder
from exercises.kinds import schema_of
from exercises.schema import Table, TaskSchema, Wording
from graders.kinds.gaps import MARK, Gap, Gaps
from graders.messages import say

MAX_GAPS = 200


class GapSchema(Table, extra="allow"):
    kind: Literal["short-answer", "number", "choice"] = "short-answer"
    points: float = Field(1, ge=0)

    @cached_property
    def task(self) -> TaskSchema:
        return schema_of(self.kind).model_validate(self.model_dump(exclude={"points"}))

    @model_validator(mode="after")
    def _has_the_keys_of_its_kind(self) -> Self:
        if misplaced := set(self.model_extra or ()) & set(TaskSchema.model_fields):
            raise ValueError(f'"{min(misplaced)}" belongs above the first [[gap]]')
        try:
            _ = self.task
        except ValidationError as error:
            fault = error.errors()[-1]
            keys = [key for key in fault["loc"] if isinstance(key, str)]
            cause = fault["msg"].removeprefix("Value error, ")
            raise ValueError(": ".join([*keys, cause])) from error
        return self


class Schema(TaskSchema):
    text: Wording = Field(min_length=1)
    gap: tuple[GapSchema, ...] = Field(min_length=1, max_length=MAX_GAPS)

    @model_validator(mode="after")
    def _marks_every_gap(self) -> Self:
        numbers = list(range(1, len(self.gap) + 1))
        if any(list(map(int, MARK.findall(text))) != numbers for text in self.text.values()):
            raise ValueError(f"text must hold {{#1}} to {{#{numbers[-1]}}}, once each and in order")
        return self

    def question(self, folder: Folder) -> Gaps:
        gaps = (
            Gap(say("gap", number=number), gap.task.question(folder), gap.points)
            for number, gap in enumerate(self.gap, 1)
        )
        return Gaps(self.text, tuple(gaps))
