"""Fills caches while the server is idle, so that the first learner need not wait."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from flask import Flask
from sqlalchemy.exc import OperationalError

from app.server.background import Background, in_background
from app.services.grading import verdicts
from app.site import Site, site
from app.web.content import folder_url
from exercises.figures.sources import lesson_figure
from exercises.model import Course, Lesson
from exercises.pages import FigureSlot, render_lesson
from graders.sandbox.backend import SandboxError
from graders.sandbox.channel import Cancelled, on_long_run
from graders.text import LANGUAGES

PAUSE_SECONDS = 0.5

Steps = Iterator[tuple[str, Callable[[], object]]]  # each with the name of what it warms


def warming_up(app: Flask) -> Background:
    """Warm the caches in the background: now, and again after each edit of the course."""
    return in_background(partial(_keep_warm, app))


def _keep_warm(app: Flask, stopping: threading.Event) -> None:
    served: Site = app.extensions["kreide"]

    def unless_stopping(_seconds: float = 0) -> None:
        if stopping.is_set():
            raise Cancelled

    def is_busy() -> bool:
        unless_stopping()
        with app.app_context(), suppress(OperationalError):
            return verdicts.is_busy()
        return True  # the database is unreachable; the requests that need it report that

    def take(subject: str, step: Callable[[], object]) -> None:
        try:
            while is_busy():
                stopping.wait(PAUSE_SECONDS)
            with app.test_request_context():
                step()
        except SandboxError:
            pass  # reported at start-up, and again on each attempt that it affects
        except Exception as error:
            verdicts.log_fault(f"prepare {subject}", error)

    on_long_run.set(unless_stopping)
    warm = None
    with suppress(Cancelled):
        while not stopping.is_set():
            if served.course is not warm:
                warm = served.course
                for subject, step in _steps(app, warm):
                    take(subject, step)
            stopping.wait(PAUSE_SECONDS)


def _steps(app: Flask, course: Course) -> Steps:
    """The warm-up steps: first what every learner needs, then what only wrong answers need."""
    sandbox = app.extensions["kreide"].sandbox
    for name in app.jinja_env.list_templates():
        if not name.startswith("teach/"):
            yield name, partial(app.jinja_env.get_template, name)
    programs = {task.id: task.code for task in course.tasks.values() if task.code}
    for task_id, code in programs.items():
        yield task_id, partial(code.grade, code.solution, sandbox)
    usual = app.config["TERMINAL_LANGUAGE"]
    for lesson in course.lessons.values():
        yield lesson.id, partial(_draw, lesson, usual)
    for task_id, code in programs.items():
        yield task_id, partial(code.known_results, sandbox)
        if code.inputs:
            yield task_id, partial(code.small_rounds, sandbox)
    for lesson, language in product(course.lessons.values(), set(LANGUAGES) - {usual}):
        yield lesson.id, partial(_draw, lesson, language)


def _draw(lesson: Lesson, language: str) -> None:
    for section in render_lesson(lesson, language, site.sandbox, folder_url(lesson.id)).sections:
        for block in section.blocks:
            if isinstance(block, FigureSlot):
                lesson_figure(lesson, block, language, site.sandbox)
