"""Give a number."""

from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import Self

from pydantic import Field, model_validator

from exercises.folder import Folder
from exercises.schema import Table, TaskSchema, Wording, title_from
from graders.compare.typed import MAX_LENGTH
from graders.kinds.number import Number, Span
from graders.verdict import Mistake


class Range(Table):
    # Decimals, so that 0.8 is within 0.1 of 0.7.
    answer: Decimal | None = None
    tolerance: Decimal = Field(Decimal(0), ge=0)
    above: Decimal | None = None
    at_least: Decimal | None = None
    up_to: Decimal | None = None

    @model_validator(mode="after")
    def _holds_a_number(self) -> Self:
        given = self.model_fields_set & set(Range.model_fields)
        bounds = [{"above", "up_to"}, {"at_least", "up_to"}]
        if not given or not (
            given - {"tolerance"} == {"answer"} or any(map(given.issubset, bounds))
        ):
            raise ValueError("give answer and tolerance, or above (or at_least) and up_to")
        if any(abs((getattr(self, key) or Decimal()).adjusted()) > MAX_LENGTH for key in given):
            raise ValueError(f"a number may have at most {MAX_LENGTH} digits")
        span = self.span()
        if span.low > span.high or (span.above and span.low == span.high):
            raise ValueError("no number lies between these bounds")
        return self

    def span(self) -> Span:
        if self.answer is not None:
            answer, tolerance = Fraction(self.answer), Fraction(self.tolerance)
            return Span(low=answer - tolerance, high=answer + tolerance)
        low = self.at_least if self.above is None else self.above
        return Span(
            low=-inf if low is None else Fraction(low),
            high=inf if self.up_to is None else Fraction(self.up_to),
            above=self.above is not None,
        )


class MistakeSchema(Range):
    name: str
    title: Wording = Field(default_factory=dict)
    explanation: Wording = Field(default_factory=dict)
    score: float = Field(0.0, ge=0, lt=1)

    def named(self) -> Mistake:
        return Mistake(self.name, self.title or title_from(self.name), self.explanation)


class Schema(TaskSchema, Range):
    also: tuple[Range, ...] = ()  # further right answers
    mistake: tuple[MistakeSchema, ...] = ()

    def question(self, folder: Folder) -> Number:
        return Number(
            right=tuple(right.span() for right in (self, *self.also)),
            mistakes=tuple((wrong.span(), wrong.named()) for wrong in self.mistake),
            credit={wrong.name: wrong.score for wrong in self.mistake},
        )
