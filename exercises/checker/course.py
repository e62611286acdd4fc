"""Goes through a course and gathers what is wrong with it."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from exercises.checker.answers import check_answers, check_key
from exercises.checker.lessons import check_lesson
from exercises.checker.names import misnamed
from exercises.checker.wording import check_wording
from exercises.errors import CourseError
from exercises.model import Course, Lesson, Task
from graders.sandbox.backend import Sandbox


def check_course(course: Course, sandbox: Sandbox) -> Iterator[list[CourseError]]:
    """The findings on each lesson and each task, in teaching order, as they become known."""

    def check(lesson: Lesson, task: Task | None) -> list[CourseError]:
        if task is None:
            return list(check_lesson(lesson, sandbox))
        faults = list(check_key(task, sandbox)) or check_answers(task, sandbox)
        return [*faults, *check_wording(task, lesson), *misnamed(task.folder)]

    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        jobs = [
            pool.submit(check, lesson, task)
            for lesson in course.lessons.values()
            for task in (None, *lesson.tasks)
        ]
        for job in jobs:
            # Several forms of a mistake share their texts, and so their faults.
            yield list({str(finding): finding for finding in job.result()}.values())
    finally:
        pool.shutdown(cancel_futures=True)
