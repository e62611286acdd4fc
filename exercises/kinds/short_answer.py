"""Type a word or a phrase."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from exercises.folder import Folder
from exercises.schema import Listed, Table, TaskSchema, Wording
from graders.kinds.short_answer import Phrase, ShortAnswer, pieces_of


class AnswerSchema(Table):
    text: str = ""
    like: str = ""  # with wildcards
    score: float = Field(1, ge=0, le=1)
    explanation: Wording = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _text_alone_will_do(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"text": value}

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if bool(self.text.strip()) == bool(self.like.strip()):
            raise ValueError("give either text or like")
        return self

    def phrase(self) -> Phrase:
        pieces = pieces_of(self.like.strip()) if self.like.strip() else (self.text,)
        return Phrase(pieces, self.score, self.explanation)


class Schema(TaskSchema):
    answer: Annotated[tuple[AnswerSchema, ...], Listed]
    match_case: bool = False

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if not any(answer.score == 1 for answer in self.answer):
            raise ValueError("no answer has the full score")
        return self

    def question(self, folder: Folder) -> ShortAnswer:
        return ShortAnswer(tuple(answer.phrase() for answer in self.answer), self.match_case)
