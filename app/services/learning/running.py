"""Running code for a learner to look at. Nothing here is graded, and nothing holds a solution."""

from http import HTTPStatus

from flask_babel import gettext as _

from app.errors import RefusalError, require
from app.models import Attempt
from app.services import validation
from app.services.learning.desks import Desk
from app.services.learning.permissions import Permissions
from app.site import site
from exercises import pages
from exercises.figures.drawing import Figure
from exercises.figures.sources import has_model_figure, model_figure
from exercises.model import Lesson, Task
from graders.compare.typed import straighten
from graders.kinds.code import Code
from graders.kinds.fill_in import FillIn, complete
from graders.kinds.find_bug import FindBug
from graders.kinds.predict import Predict
from graders.runtimes.python.session import Outcome, Session
from graders.runtimes.python.trace import Trace, trace


def run(may: Permissions, task: Task, program: str, stdin: str) -> Outcome:
    require(may.run())
    if not isinstance(task.question, Code):
        raise _nothing_to_run()
    with Session(site.sandbox, surroundings=task.question.surroundings) as session:
        return session.run(validation.storable(program), validation.storable(stdin))


def run_listing(may: Permissions, lesson: Lesson, language: str, number: int, code: str) -> Outcome:
    for section in pages.render_lesson(lesson, language, site.sandbox).sections:
        for block in section.blocks:
            if isinstance(block, pages.Listing) and block.number == number and block.runs:
                require(may.run() and may.open_section(lesson, section.number))
                code = validation.storable(code)
                return pages.run_listing(lesson, language, number, code, site.sandbox)
    raise _nothing_to_run()


def trace_listing(desk: Desk) -> tuple[str, str, Trace]:
    """The listing that a task asks about, the call that is made to it, and their run."""
    require(desk.may.trace(desk.task))
    match desk.task.question:
        case Predict() as question:
            listing, call = question.listing_for(site.sandbox, desk.variant), ""
            surroundings = question.surroundings
        case FindBug(listing=listing, code=code) as question:
            # The first shown call on which the bug strikes, as if the line had been left as it is.
            unchanged = f"{question.line}: {listing.splitlines()[question.line - 1]}"
            checks = question.grade(unchanged, site.sandbox).checks
            call = next((check.example.call for check in checks if check.example), "")
            surroundings = code.surroundings
        case _:
            raise _nothing_to_run()
    return listing, call, trace(site.sandbox, listing, call, surroundings=surroundings)


def trace_failure(
    may: Permissions, task: Task, attempt: Attempt, check: int
) -> tuple[str, str, Trace]:
    """Likewise for an attempt, on a call that its verdict has shown."""
    require(may.trace(task))
    verdict = may.verdict(attempt)
    example = verdict.checks[check].example if verdict and check < len(verdict.checks) else None
    if example is None:
        raise _nothing_to_run()
    program, code = _program(task, attempt.answer)
    steps = trace(site.sandbox, program, example.call, example.stdin, code.surroundings)
    return program, example.call, steps


def own_model(may: Permissions, task: Task, attempt: Attempt, language: str) -> Figure | None:
    require(may.see_verdict(task))
    if not has_model_figure(task):
        raise _nothing_to_run()
    return model_figure(task, attempt.answer, language, site.sandbox)


def _program(task: Task, answer: str) -> tuple[str, Code]:
    match task.question:
        case Code() as code:
            return answer, code
        case FillIn(listing=listing, code=code):
            return complete(listing, straighten(answer)), code
        case FindBug(code=code) as bug if picked := bug.read(answer):  # it may have been edited
            return picked[1], code
    raise _nothing_to_run()


def _nothing_to_run() -> RefusalError:
    return RefusalError(_("There is nothing to run here."), HTTPStatus.NOT_FOUND)
