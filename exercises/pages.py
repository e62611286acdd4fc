"""A lesson as it is shown: its prose as HTML, its listings with the output of running them."""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from exercises import fields
from exercises.errors import CourseError
from exercises.folder import translated
from exercises.markup import highlight, to_html
from exercises.model import Lesson, Task
from exercises.outline import Part
from graders.once import once
from graders.runtimes.python.session import Session
from graders.sandbox.backend import Sandbox, SandboxError
from graders.sandbox.replies import Outcome
from graders.text import pick


@dataclass(frozen=True)
class Prose:
    html: str
    kind = "prose"


@dataclass(frozen=True)
class Listing:
    number: int  # from 1, among those shown
    source: str
    html: str
    output: str
    runs: bool
    twins: int  # how many listings above it have the same source
    kind = "listing"


@dataclass(frozen=True)
class TaskSlot:
    task: Task
    kind = "task"


@dataclass(frozen=True)
class FigureSlot:
    name: str
    line: int
    listings: tuple[str, ...]  # the sources that have run above it
    kind = "figure"


@dataclass(frozen=True)
class Section:
    number: int  # 0 for the opening, which has no title
    title: str
    blocks: list[Prose | Listing | TaskSlot | FigureSlot] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        return f"section-{self.number}"


@dataclass(frozen=True)
class Page:
    title: str
    sections: list[Section]
    # The first listing or field that failed. The page can be shown all the same.
    errors: list[CourseError]


def render_lesson(lesson: Lesson, language: str, sandbox: Sandbox, base: str = "") -> Page:
    """`base` is the URL of the lesson's folder, for its images."""
    language = _written_in(lesson, language)
    try:
        return _render(lesson, language, sandbox, base)
    except SandboxError as error:  # the text is worth reading without its output
        file = lesson.folder / translated("lesson.md", language)
        failure = CourseError(file, 1, f"the listings cannot be run: {error}")
        return replace(_render(lesson, language, None, base), errors=[failure])


def run_listing(
    lesson: Lesson, language: str, number: int, edited_source: str, sandbox: Sandbox
) -> Outcome:
    """Run a learner's version of a listing, after those above it. LookupError if there is none."""
    parts = lesson.outlines[_written_in(lesson, language)]
    listing = _numbered(parts)[number]
    with Session(sandbox, surroundings=lesson.surroundings) as session:
        for source in _run_above(listing, parts):
            session.extend(source)
        return session.extend(edited_source)


def _written_in(lesson: Lesson, language: str) -> str:
    return language if language in lesson.text else next(iter(lesson.text))


def _run_above(part: Part, parts: list[Part]) -> tuple[str, ...]:
    return tuple(other.text for other in parts if other.runs and other.line < part.line)


def _numbered(parts: list[Part]) -> dict[int, Part]:
    shown = (part for part in parts if part.kind == "listing" and part.mode != "hidden")
    return dict(enumerate(shown, 1))


@once
def _render(lesson: Lesson, language: str, sandbox: Sandbox | None, base: str) -> Page:
    page = Page(pick(lesson.title, language), [Section(0, "")], [])
    file = lesson.folder / translated("lesson.md", language)
    parts = lesson.outlines[language]
    numbers = {part: number for number, part in _numbered(parts).items()}
    tasks = {task.folder.name: task for task in lesson.tasks}

    def output_of(listing: Part) -> str:
        if not session or not listing.runs:
            return ""
        outcome = session.extend(listing.text)
        error = outcome.error
        summary = ": ".join(filter(None, [error.type, error.message])) if error else ""
        if listing.mode == "raises" and not error:
            cause = 'this listing is marked "raises", but raises nothing'
            page.errors.append(CourseError(file, listing.line - 1, cause))
        elif listing.mode != "raises" and error:
            line = listing.line + min(error.line or 1, listing.text.count("\n")) - 1
            page.errors.append(CourseError(file, line, f"this listing fails with {summary}"))
        return outcome.output + summary

    def filled(prose: Part) -> str:
        def value_of(text: str, offset: int) -> str:
            if not session:
                return "?"
            outcome = session.call(fields.as_python(text))
            if error := outcome.error:
                line = prose.line + prose.text.count("\n", 0, offset)
                cause = f"{{{{ {text} }}}} fails with {error.type}: {error.message}"
                page.errors.append(CourseError(file, line, cause))
                return "?"
            return str(outcome.value)

        return fields.fill(prose.text, language, value_of)

    with Session(sandbox, lesson.surroundings) if sandbox else nullcontext() as session:
        for part in parts:
            blocks = page.sections[-1].blocks
            output = output_of(part)
            if part.kind == "heading":
                page.sections.append(Section(len(page.sections), part.text))
            elif part.kind == "prose":
                blocks.append(Prose(to_html(filled(part), base)))
            elif part in numbers:
                html = highlight(part.text)
                twins = sum(other.text == part.text for other in numbers if other.line < part.line)
                blocks.append(Listing(numbers[part], part.text, html, output, part.runs, twins))
            elif part.kind == "task" and part.text in tasks:
                blocks.append(TaskSlot(tasks[part.text]))
            elif part.kind == "figure":
                blocks.append(FigureSlot(part.text, part.line, _run_above(part, parts)))
    del page.errors[1:]  # the first is often the cause of the others
    return page
