"""Evaluates a figure for every setting of its controls, so that the browser has only to draw."""

import json
import math
from dataclasses import dataclass
from itertools import product
from typing import Any

from exercises import fields
from exercises.figures.schema import FigureSchema, Mark, Number, Plot
from exercises.toml_file import Keys, TomlFile
from graders.runtimes.python.session import Session
from graders.sandbox.values import plain
from graders.text import Text, pick

CURVE_POINTS = 61
MAX_POINTS = 2000

Setting = dict[str, Number]


@dataclass(frozen=True)
class Figure:
    schema: FigureSchema
    caption: str  # Markdown, like the steps
    steps: list[str]
    drawing: dict[str, Any]  # what figure.js reads


@dataclass(frozen=True)
class FigureBuilder:
    """Builds a figure from its file, in a session that defines all the names the file uses."""

    file: TomlFile
    schema: FigureSchema
    session: Session
    language: str

    def draw(self) -> Figure:
        schema = self.schema
        if error := self.session.extend(schema.setup).error:
            raise self.file.error(["setup"], f"setup fails with {error.type}: {error.message}")
        start = {control.name: control.choices[control.start_index] for control in schema.control}
        caption = self.words({"step": 1} | start, ["caption"], schema.caption)
        steps = [
            self.words(start | {"step": index + 1}, ["steps", index], text)
            for index, text in enumerate(schema.steps)
        ]
        # Most marks are the same in most frames, so frames refer to them by number.
        numbers: dict[str, int] = {}
        frames = [
            self.frame(dict(zip(schema.variables, values, strict=True)), numbers)
            for values in product(*schema.variables.values())
        ]
        drawing = {
            "controls": [{"name": name, "values": of} for name, of in schema.variables.items()],
            "plots": [self.describe(plot) for plot in schema.plot],
            "values": [json.loads(value) for value in numbers],
            "frames": frames,
        }
        return Figure(schema, caption, steps, drawing)

    def describe(self, plot: Plot) -> dict[str, Any]:
        x, y = (
            axis.model_dump() | {"label": pick(axis.label, self.language)}
            for axis in (plot.x, plot.y)
        )
        looks = {"colour", "shape", "dashed", "drag"}
        marks = [mark.model_dump(include=looks) | {"kind": mark.kind} for mark in plot.mark]
        return {"x": x, "y": y, "marks": marks}

    def frame(self, setting: Setting, numbers: dict[str, int]) -> dict[str, Any]:
        marks = {
            ("plot", p, "mark", m): f"({_points(mark, plot)}, {self.fields(mark.label)})"
            f" if (\n{mark.when}\n) else None"
            for p, plot in enumerate(self.schema.plot)
            for m, mark in enumerate(plot.mark)
        }
        readouts = {
            ("readout", r): self.fields(readout.value)
            for r, readout in enumerate(self.schema.readout)
        }
        values = self.evaluate(setting, [*marks.items(), *readouts.items()])
        plots: list[list[int]] = [[] for _ in self.schema.plot]
        for keys, mark, value in zip(marks, self.schema.marks, values, strict=False):
            shown = value and {
                "points": self.tidy(keys, value[0]),
                "label": self.fill(mark.label, value[1]),
            }
            plots[keys[1]].append(numbers.setdefault(json.dumps(shown), len(numbers)))
        texts = zip(self.schema.readout, values[len(marks) :], strict=True)
        return {"plots": plots, "readouts": [self.fill(of.value, value) for of, value in texts]}

    def evaluate(self, setting: Setting, expressions: list[tuple[Keys, str]]) -> list[Any]:
        """Evaluate in one call, as `each` may be slow. Only on error, run them one by one."""
        assigned = "".join(f"{name} = {value!r}\n" for name, value in setting.items())
        before = f"{assigned}{self.schema.each}\n"
        outcome = self.session.call(f"{before}[{', '.join(source for _, source in expressions)}]")
        if not (error := outcome.error):
            return list(plain(outcome.value))
        suspects = [] if error.fatal else [(["each"], "None"), *expressions]
        failing = (keys for keys, source in suspects if self.session.call(before + source).error)
        where = f" at {', '.join(assigned.splitlines())}" if setting else ""
        cause = f"this fails{where} with {error.type}: {error.message}"
        raise self.file.error(next(failing, ["each"]), cause)

    def tidy(self, keys: Keys, points: list[list[float]]) -> list[list[float]]:
        if len(points) > MAX_POINTS:
            raise self.file.error(keys, f"a mark may have at most {MAX_POINTS} points")
        finite = (point for point in points if all(map(math.isfinite, point)))
        return [[float(f"{value:.5g}") for value in point] for point in finite]

    def words(self, setting: Setting, keys: Keys, text: Text) -> str:
        return self.fill(text, self.evaluate(setting, [(keys, self.fields(text))])[0])

    def fields(self, text: Text) -> str:
        """An expression for the values of the text's fields, which `fill` takes."""
        found: list[str] = []

        def note(field: str, _: int) -> str:
            found.append(fields.as_python(field))
            return ""

        fields.fill(pick(text, self.language), self.language, note)
        return f"[{', '.join(found)}]"

    def fill(self, text: Text, values: list[str]) -> str:
        return fields.fill(pick(text, self.language), self.language, lambda *_: values.pop(0))


def _points(mark: Mark, plot: Plot) -> str:
    """An expression that gives any kind of mark as pairs of floats."""
    value = f"(\n{getattr(mark, mark.kind)}\n)"
    pairs = {
        "vline": f"[({value}, {plot.y.range[0]})]",
        "hline": f"[({plot.x.range[0]}, {value})]",
        "note": f"[{value}]",
        "curve": f"[(x, {value}) for x in {plot.x.samples(CURVE_POINTS)}]",
    }
    return f"[(float(x), float(y)) for x, y in {pairs.get(mark.kind, value)}]"
