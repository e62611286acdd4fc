"""Noticing that a course's files were saved, and reading them again."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from exercises.checker.answers import check_key
from exercises.checker.lessons import check_runs
from exercises.errors import CourseError
from exercises.loader import read_course
from exercises.model import Course, Lesson, Task
from graders.sandbox.backend import Sandbox, SandboxError

Snapshot = set[tuple[str, int, int, int]]  # each file with its size, time and inode


def snapshot(course: Path, ignored: Path | None = None) -> Snapshot:
    files = set()
    for folder, subfolders, names in os.walk(course):
        subfolders[:] = [
            name for name in subfolders if name[0] != "." and Path(folder, name) != ignored
        ]
        for name in names:
            if name[0] != ".":
                path = f"{folder}{os.sep}{name}"
                with suppress(OSError):  # deleted meanwhile
                    stat = os.stat(path)  # noqa: PTH116 (twice as fast, and done every second)
                    files.add((path, stat.st_size, stat.st_mtime_ns, stat.st_ino))
    return files


def revise(old: Course, changes: Snapshot, sandbox: Sandbox) -> tuple[Course, list[CourseError]]:
    """Read the course again. If the new version has errors, return the old one with them."""
    new, errors = read_course(old.folder)
    if errors:
        return old, errors
    touched = {folder for path, *_ in changes for folder in Path(path).parents}

    # Unchanged tasks and lessons stay the same objects, so their cached results and pages stay.
    def kept_task(task: Task) -> Task:
        before = old.tasks.get(task.id)
        if before and task.folder not in touched and before.version == task.version:
            return before
        return task

    def kept_lesson(lesson: Lesson) -> Lesson:
        sections = tuple(tuple(map(kept_task, section)) for section in lesson.sections)
        before, lesson = old.lessons.get(lesson.id), replace(lesson, sections=sections)
        if before and lesson.folder not in touched and _contents(before) == _contents(lesson):
            return before
        return lesson

    new = replace(new, lessons={name: kept_lesson(lesson) for name, lesson in new.lessons.items()})
    with suppress(SandboxError):  # where no code can run, a course can still be edited
        sandbox.child().close()
        errors.extend(_check_changed(new, old, sandbox))
    return (old if errors else new), errors


def _contents(lesson: Lesson) -> object:
    return lesson.text, lesson.sections, lesson.surroundings.files


def _check_changed(new: Course, old: Course, sandbox: Sandbox) -> Iterator[CourseError]:
    for lesson in new.lessons.values():
        if lesson is not old.lessons.get(lesson.id):
            yield from check_runs(lesson, sandbox)
    for task in new.tasks.values():
        if task is not old.tasks.get(task.id):
            yield from check_key(task, sandbox)
