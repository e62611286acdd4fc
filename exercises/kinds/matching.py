"""Give each item its match."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from exercises.folder import Folder
from exercises.schema import Listed, Table, TaskSchema, Wording
from graders.kinds.matching import Matching

MAX_PAIRS = 100


class PairSchema(Table):
    item: Wording = Field(min_length=1)
    match: Wording = Field(min_length=1)


class Schema(TaskSchema):
    pair: tuple[PairSchema, ...] = Field(min_length=1, max_length=MAX_PAIRS)
    extra: Annotated[tuple[Wording, ...], Listed] = Field((), max_length=MAX_PAIRS)

    @model_validator(mode="after")
    def _leaves_a_choice(self) -> Self:
        offered = [*(pair.match for pair in self.pair), *self.extra]
        if all(text == offered[0] for text in offered):
            raise ValueError("there is only one match to choose from")
        return self

    def question(self, folder: Folder) -> Matching:
        return Matching(tuple((pair.item, pair.match) for pair in self.pair), self.extra)
