"""How a class did on one task: who solved it, in how many tries, and with which mistakes."""

from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import literal, select, true

from app.models import Attempt, Classroom, Learner
from app.services.people import classes
from app.services.progress.groups import Group, Groups, load_samples
from app.services.progress.polls import Poll
from app.services.progress.tally import Tally, tally
from app.services.schedule.timetable import Timetable
from app.services.scoring import scores
from app.services.scoring.sheets import Score
from app.site import db
from exercises.model import Task

SHOWN_GROUPS = 30


@dataclass
class Statistics:
    learners: list[Learner]
    tally: Tally
    polls: list[Poll]
    groups: list[Group]  # every learner who ever made the mistake, even if now solved
    further_groups: int


def of_task(classroom: Classroom, task: Task) -> Statistics:
    learners, timetable = classes.learners(classroom), Timetable(classroom.id)
    earned = scores.of_class(classroom, [task.id], timetable)
    polls, groups = [*map(Poll, task.question.option_lists())], Groups()
    answer = Attempt.answer if polls else literal("")
    query = (
        select(Attempt.learner_id, Attempt.id, Attempt.score, Attempt.mistake, Attempt.behaviour)
        .add_columns(answer)
        .where(Attempt.made_in(classroom.id), Attempt.task_id == task.id, Attempt.counts == true())
        .order_by(Attempt.learner_id, Attempt.id)
    )
    rows = db.connection().execute(query)
    judged = {learner_id: list(own) for learner_id, own in groupby(rows, lambda row: row[0])}
    # Mistakes are not grouped for a choice, whose poll shows them, or for an essay.
    grouped = not task.question.marked_by_hand and all(p.options.line is not None for p in polls)
    in_test = task.id in timetable.in_tests
    for learner in learners:
        own, count = judged.get(learner.id, []), earned[learner.id].get(task.id, Score()).tries
        # Keep only the tries: other attempts came before the test, or after the task was solved.
        tries = own[len(own) - count :] if in_test else own[:count]
        for index, (_, attempt_id, score, mistake, behaviour, typed) in enumerate(tries):
            for poll in polls:
                poll.count(learner, typed, first=index == 0)
            if grouped and score < 1:
                groups.add(learner, task, attempt_id, mistake, behaviour)
    found = groups.largest_first()
    shown = found[:SHOWN_GROUPS]
    load_samples(shown)
    return Statistics(learners, tally(task, earned), polls, shown, len(found) - len(shown))
