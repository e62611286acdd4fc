"""Ungraded runs and traces that are shown to a learner. None of them runs a task's solution."""

from dataclasses import replace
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
from graders.question import Program
from graders.runtimes.python.session import Session
from graders.runtimes.python.trace import Trace, trace
from graders.sandbox.replies import Outcome


def run(may: Permissions, task: Task, answer: str, stdin: str) -> Outcome:
    require(may.run())
    program = task.question.runnable and task.question.answer_program(validation.storable(answer))
    if not program:
        raise _nothing_to_run()
    with Session(site.sandbox, program.surroundings) as session:
        return session.run(program.source, validation.storable(stdin))


def run_listing(may: Permissions, lesson: Lesson, language: str, number: int, code: str) -> Outcome:
    for section in pages.render_lesson(lesson, language, site.sandbox).sections:
        for block in section.blocks:
            if isinstance(block, pages.Listing) and block.number == number and block.runs:
                require(may.run() and may.read_section(lesson, section.number))
                code = validation.storable(code)
                return pages.run_listing(lesson, language, number, code, site.sandbox)
    raise _nothing_to_run()


def trace_listing(desk: Desk) -> tuple[Program, Trace]:
    """Trace the listing that a task asks about. The trace reveals the answer."""
    require(desk.may.see_solution(desk.task))
    return _traced(desk.task.question.listing_program(site.sandbox, desk.variant))


def trace_failure(
    may: Permissions, task: Task, attempt: Attempt, check: int
) -> tuple[Program, Trace]:
    """Trace an attempt on the failing call that its verdict shows."""
    require(may.trace_attempts(task))
    verdict, program = may.verdict(attempt), task.question.answer_program(attempt.answer)
    example = verdict.checks[check].example if verdict and check < len(verdict.checks) else None
    if not (program and example):
        raise _nothing_to_run()
    return _traced(replace(program, call=example.call, stdin=example.stdin))


def _traced(program: Program | None) -> tuple[Program, Trace]:
    if program is None:
        raise _nothing_to_run()
    given = program.call, program.stdin, program.surroundings, program.names
    return program, trace(site.sandbox, program.source, *given)


def own_model(may: Permissions, task: Task, attempt: Attempt, language: str) -> Figure | None:
    require(may.see_verdict(task))
    if not has_model_figure(task):
        raise _nothing_to_run()
    return model_figure(task, attempt.answer, language, site.sandbox)


def _nothing_to_run() -> RefusalError:
    return RefusalError(_("There is nothing to run here."), HTTPStatus.NOT_FOUND)
