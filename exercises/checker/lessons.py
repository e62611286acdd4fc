"""A lesson's text: its listings run, its figures come from them, its translations match."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from exercises.checker.findings import CourseWarning, line_of
from exercises.checker.names import misnamed
from exercises.checker.wording import markup_faults
from exercises.errors import CourseError
from exercises.fields import CODE, FIELD
from exercises.figures.sources import lesson_figure
from exercises.folder import translated
from exercises.model import Lesson
from exercises.outline import Part
from exercises.pages import FigureSlot, Listing, Page, render_lesson
from graders.sandbox.backend import Sandbox

NOT_QUOTED = re.compile(rf"{CODE}|{FIELD}|\]\([^)]*\)|<[a-z][^>\n]*>|Python \d\.\d+", re.DOTALL)
DECIMAL = r"(?<![\w.,])(\d+)(?:{marks})(\d+)(?!\w|[.,]\d)"


def check_runs(lesson: Lesson, sandbox: Sandbox) -> Iterator[CourseError]:
    """Report each listing, field or figure that fails."""
    for language in lesson.outlines:
        page = render_lesson(lesson, language, sandbox)
        yield from page.errors
        for block in (block for section in page.sections for block in section.blocks):
            if isinstance(block, FigureSlot) and not page.errors:
                figure = lesson_figure(lesson, block, language, sandbox)
                if isinstance(figure, CourseError):
                    yield figure


def check_lesson(lesson: Lesson, sandbox: Sandbox) -> Iterator[CourseError]:
    if lesson.outlines:  # or else it only stands around a task that is checked alone
        yield from misnamed(lesson.folder)
    yield from check_runs(lesson, sandbox)
    for language, parts in lesson.outlines.items():
        file = lesson.folder / translated("lesson.md", language)
        page = render_lesson(lesson, language, sandbox)
        for part in parts:
            if part.kind == "prose":
                for culprit, cause in markup_faults(part.text, lesson.folder, lesson):
                    yield CourseWarning(file, part.line + line_of(culprit, part.text) - 1, cause)
        if any(part.runs for part in parts) and not page.errors:
            yield from _typed_figures(parts, page, language, file)
        yield from _differences(lesson, language, file)


def _typed_figures(
    parts: list[Part], page: Page, language: str, file: Path
) -> Iterator[CourseError]:
    """Decimals in the prose that no listing holds or prints, and that can so go stale."""
    blocks = [block for section in page.sections for block in section.blocks]
    code = " ".join(part.text for part in parts if part.kind == "listing")
    output = " ".join(block.output for block in blocks if isinstance(block, Listing))
    if language == "de":
        output += " " + output.replace(",", ".")
    known = {float(number) for number in re.findall(r"\d+(?:\.\d+)?", f"{code} {output}")}
    known |= {100 * number for number in known}  # as percentages
    decimal = re.compile(DECIMAL.format(marks=r",|\{,\}" if language == "de" else r"\."))
    for part in parts:
        if part.kind != "prose":
            continue
        prose = NOT_QUOTED.sub(lambda skipped: " " + "\n" * skipped[0].count("\n"), part.text)
        for figure in decimal.finditer(prose):
            value, rounding = float(".".join(figure.groups())), 0.501 / 10 ** len(figure[2][:20])
            if not any(abs(number - value) <= rounding for number in known):
                cause = f"no listing holds or prints {figure[0]}; compute it with a {{{{ field }}}}"
                yield CourseWarning(file, part.line + prose.count("\n", 0, figure.start()), cause)


def _differences(lesson: Lesson, language: str, file: Path) -> Iterator[CourseError]:
    """The first place where a translation departs from the plan of the original."""
    original = next(iter(lesson.outlines))
    plans = _plan(lesson.outlines[original]), _plan(lesson.outlines[language])
    end = lesson.text[language].rstrip().count("\n") + 1
    for (_, theirs), (line, ours) in zip_longest(*plans, fillvalue=(end, "nothing more")):
        if theirs != ours:
            other = translated("lesson.md", original)
            yield CourseError(file, line, f"this translation has {ours} where {other} has {theirs}")
            return


def _plan(parts: list[Part]) -> list[tuple[int, str]]:
    names = {"heading": "a heading", "listing": "a listing", "title": "a title"}
    return [
        (part.line, names.get(part.kind, f"::{part.kind} {part.text}"))
        for part in parts
        if part.kind != "prose" and part.mode != "hidden"
    ]
