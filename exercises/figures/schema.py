"""What the file of a figure may say. docs/reference.md explains each key."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from exercises.schema import Listed, Python, Table, Wording

MAX_SETTINGS = 500
MARKS = ("dots", "line", "bars", "curve", "vline", "hline", "area", "note")

Colour = Literal["blue", "orange", "green", "purple", "red", "grey", "ink"]
Number = int | float


class Control(Table):
    name: str = Field(pattern=r"^[A-Za-z_]\w*$")
    label: Wording = Field(min_length=1)
    values: tuple[Number, ...] = ()
    range: tuple[Number, Number, Number] | None = None
    start: bool | Number | None = None

    @model_validator(mode="after")
    def _can_be_set(self) -> Self:
        if self.range:
            first, last, step = self.range
            if step <= 0 or not 0 < (last - first) / step < MAX_SETTINGS:
                raise ValueError(f"range is [first, last, step], in 1 to {MAX_SETTINGS} steps up")
        if self.start is not None and self.start not in self.choices:
            raise ValueError(f"start = {self.start} is not one of this control's values")
        return self

    @property
    def is_switch(self) -> bool:
        return not (self.values or self.range)

    @property
    def choices(self) -> tuple[Number, ...]:
        if not self.range:
            return self.values or (False, True)
        first, last, step = self.range
        count = math.floor((last - first) / step + 1e-9) + 1
        return tuple(round(first + index * step, 10) for index in range(count))

    @property
    def start_index(self) -> int:
        return 0 if self.start is None else self.choices.index(self.start)


class Readout(Table):
    label: Wording
    value: Wording
    colour: Colour = "ink"


class Axis(Table):
    range: tuple[float, float]
    label: Wording = Field(default_factory=dict)
    ticks: tuple[float, ...] | None = None
    log: bool = False

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.range[0] >= self.range[1]:
            raise ValueError("range is [low, high]")
        if self.log and self.range[0] <= 0:
            raise ValueError("a logarithmic axis must start above 0")
        return self

    def samples(self, count: int) -> list[float]:
        low, high = self.range
        shares = [index / (count - 1) for index in range(count)]
        return [low * (high / low) ** s if self.log else low + (high - low) * s for s in shares]


class Mark(Table):
    dots: Python = ""
    line: Python = ""
    bars: Python = ""
    curve: Python = ""
    vline: Python = ""
    hline: Python = ""
    area: Python = ""
    note: Python = ""
    when: Python = "True"
    colour: Colour = "ink"
    shape: Literal["circle", "diamond", "ring"] = "circle"
    dashed: bool = False
    legend: Wording = Field(default_factory=dict)
    label: Wording = Field(default_factory=dict)
    drag: str = ""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in MARKS) != 1:
            raise ValueError(f"a mark has exactly one of {', '.join(MARKS)}")
        if self.drag and self.kind not in ("vline", "hline"):
            raise ValueError("only a vline or an hline can be dragged")
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in MARKS if getattr(self, kind))


class Plot(Table):
    title: Wording = Field(default_factory=dict)
    x: Axis
    y: Axis
    mark: Annotated[tuple[Mark, ...], Listed] = Field(min_length=1)


class FigureSchema(Table):
    caption: Wording = Field(min_length=1)
    setup: Python = ""
    each: Python = ""
    steps: tuple[Wording, ...] = ()
    control: Annotated[tuple[Control, ...], Listed] = ()
    readout: Annotated[tuple[Readout, ...], Listed] = ()
    plot: Annotated[tuple[Plot, ...], Listed] = Field(min_length=1)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if (count := math.prod(map(len, self.variables.values()))) > MAX_SETTINGS:
            raise ValueError(f"the controls have {count} settings, and the limit is {MAX_SETTINGS}")
        if len(self.variables) < len(self.control) + bool(self.steps):
            raise ValueError("two controls have the same name")
        sliders = [control.name for control in self.control if not control.is_switch]
        for mark in self.marks:
            if mark.drag and mark.drag not in sliders:
                raise ValueError(f'drag = "{mark.drag}" names no slider')
        return self

    @property
    def marks(self) -> list[Mark]:
        return [mark for plot in self.plot for mark in plot.mark]

    @property
    def variables(self) -> dict[str, tuple[Number, ...]]:
        """What the reader can set, in the order of the page, with the values it can take."""
        steps = {"step": tuple(range(1, len(self.steps) + 1))} if self.steps else {}
        return steps | {control.name: control.choices for control in self.control}


class ModelFigureSchema(FigureSchema):
    model: Python
