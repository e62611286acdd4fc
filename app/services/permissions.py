"""The one place that decides what a learner may open, do and see."""

from functools import cached_property
from http import HTTPStatus

from flask_babel import gettext as _

from app.errors import RefusalError
from app.models import Learner
from app.services import scores, solutions
from app.site import site
from exercises.model import Lesson, Task


class Permissions:
    """Made for one request. What it looks up, it looks up once for all tasks."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def open_section(self, lesson: Lesson, number: int) -> bool:
        """With its tasks, listings and figures. Number 0 is the lesson's opening."""
        return True

    def submit(self, task: Task) -> bool:
        return True

    def see_verdict(self, task: Task) -> bool:
        """And all that would give one away: the score, the learner's model, a failing call."""
        return True

    def take_hints(self, task: Task) -> bool:
        return True

    def run(self) -> bool:
        """Their own code, ungraded, whether in a task or in a listing."""
        return True

    def trace(self, task: Task) -> bool:
        """Where the task is to read a listing, stepping through it would be the answer."""
        reads_listing = task.kind in ("predict", "find-bug")
        return self.see_solution(task) if reads_listing else self.see_verdict(task)

    def see_solution(self, task: Task) -> bool:
        return self.see_verdict(task) and (self.score(task).solved or task.id in self._released)

    def score(self, task: Task) -> scores.Score:
        """As far as they may know it."""
        known = self._scores if self.see_verdict(task) else {}
        return known.get(task.id) or scores.Score()

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        """Those with an open section, in teaching order."""
        return {
            lesson.id: lesson
            for lesson in site.course.lessons.values()
            if any(self.open_section(lesson, number) for number in range(len(lesson.sections)))
        }

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """Those in open sections, in teaching order."""
        return {
            task.id: task
            for lesson in site.course.lessons.values()
            for number, section in enumerate(lesson.sections)
            if self.open_section(lesson, number)
            for task in section
        }

    @cached_property
    def _scores(self) -> dict[str, scores.Score]:
        return scores.of_learner(self.learner)

    @cached_property
    def _released(self) -> set[str]:
        return solutions.released(self.learner.classroom_id)


def require(permitted: bool) -> None:
    if not permitted:
        raise RefusalError(_("This is not open to you at the moment."), HTTPStatus.FORBIDDEN)
