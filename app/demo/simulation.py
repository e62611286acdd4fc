"""Made-up learners who work through the course, handing in their answers as real ones do."""

import heapq
import logging
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from flask import Flask

from app.errors import RefusalError
from app.models import Learner
from app.server.background import in_background
from app.services.learning import submissions
from app.services.learning.permissions import Permissions
from app.services.people import classes
from app.site import db, site
from exercises.model import Task
from graders.question import BrokenTaskError
from graders.sandbox.backend import SandboxError

NAMES = (
    "Ada Ben Clara Deniz Elif Finn Greta Hugo Ida Jonas Kim Lena Malik Nora Oskar Paula Quinn"
    " Rosa Sami Tilda Umut Vera Wim Xenia Yusuf Zoë"
)
THINKING_SECONDS = 6, 30
WARM_UP_TRIES = 3  # made with little thought, so that there is soon something to see
STAYS_WRONG = 0.4  # how often a further wrong answer repeats the one before

log = logging.getLogger(__name__)


@dataclass(order=True)
class Pupil:
    due: float  # when they answer next
    learner_id: int
    skill: float  # the chance of a right answer, which grows a little with each try
    todo: list[str] = field(compare=False)  # task ids
    tries: int = 0
    wrong: str = ""  # their last answer to this task


@contextmanager
def simulating(app: Flask) -> Iterator[None]:
    app.config["SIMULATED"] = True
    rng, stopping = random.Random(1), threading.Event()
    with app.app_context():
        pupils = enrol(rng)

    def work() -> None:
        while pupils and not stopping.wait(max(0, pupils[0].due - time.monotonic())):
            pupil = heapq.heappop(pupils)
            with app.app_context():
                take_turn(pupil, rng)
            haste = 5 if pupil.tries < WARM_UP_TRIES else 1
            pupil.due = time.monotonic() + rng.uniform(*THINKING_SECONDS) / haste
            if pupil.todo:
                heapq.heappush(pupils, pupil)

    with in_background(work, stopping):
        yield


def enrol(rng: random.Random) -> list[Pupil]:
    """In mid-lesson, around the task that has the most known mistakes. Soonest first."""
    classroom = classes.rename(classes.first_class(), "Demo")  # reads alike in both languages
    course = list(site.course.tasks)
    richest = max(course, key=lambda name: _known_mistakes(site.course.tasks[name]), default=None)
    pupils = []
    for name in NAMES.split():
        learner, _code = classes.join(classroom, name)
        if richest:
            start = (course.index(richest) + rng.choice([-1, 0, 0, 0, 0, 1, 3])) % len(course)
            due, skill = time.monotonic() + rng.uniform(0, 3), 0.5 * rng.random() ** 2
            pupils.append(Pupil(due, learner.id, skill, course[start:] + course[:start]))
    return sorted(pupils)


def _known_mistakes(task: Task) -> int:
    return len(task.code.mistakes) if task.code else 0


def take_turn(pupil: Pupil, rng: random.Random) -> None:
    """Hand in one answer. They leave a task once it is solved, or if it cannot be answered."""
    learner = db.get(Learner, pupil.learner_id)
    if learner is None:  # removed by whoever is trying the demo
        pupil.todo.clear()
        return
    try:
        done = _answer(pupil, learner, rng)
    except RefusalError:
        done = True
    except (SandboxError, BrokenTaskError) as error:
        log.error("The simulation skips %s: %s", pupil.todo[0], error)
        done = True
    pupil.tries += 1
    if done:
        pupil.todo, pupil.wrong = pupil.todo[1:], ""


def _answer(pupil: Pupil, learner: Learner, rng: random.Random) -> bool:
    task = Permissions(learner).open_task(pupil.todo[0])
    variant = learner.variant(task.id)
    pupil.skill = min(0.7, pupil.skill + 0.02)
    if right := rng.random() < pupil.skill:
        answer = task.question.key(site.sandbox, variant)
    elif pupil.wrong and not task.question.guessable and rng.random() < STAYS_WRONG:
        answer = pupil.wrong
    else:
        answer = pupil.wrong = wrong_answer(task, variant, rng)
    attempt = submissions.submit(Permissions(learner), task, submissions.Submission(answer=answer))
    return right or attempt.score == 1 or task.question.marked_by_hand


def wrong_answer(task: Task, variant: int, rng: random.Random) -> str:
    """As in a real class, a few mistakes are far more common than the rest."""
    answers = task.question.wrong_answers(site.sandbox, variant)
    random.Random(task.id).shuffle(answers)
    return rng.choices(answers, [rank**-1.5 for rank in range(1, len(answers) + 1)])[0]
