"""What the checker reports, and where."""

import json
import re
from pathlib import Path

from exercises.errors import CourseError
from exercises.folder import Folder
from exercises.mistakes import read_mistakes
from exercises.model import Task
from exercises.toml_file import TomlFile
from graders.verdict import Mistake, Verdict

Place = tuple[Path, int]


class CourseWarning(CourseError):  # noqa: N818
    """The course works, but could mislead learners or let a wrong answer through."""


def folder_of(task: Task) -> Folder:
    """The task's folder, for reading it again. The loader has already vetted its paths."""
    return Folder(task.folder, Path(task.folder.resolve().anchor))


def at_key(task: Task, *keys: str | int) -> Place:
    """The place of a value in task.toml, or else the file's top."""
    file = TomlFile(folder_of(task), "task.toml")
    return file.path, file.line(keys)


def at_solution(task: Task) -> Place:
    name = {"code": "solution.py", "predict": "listing.py"}.get(task.kind)
    return (task.folder / name, 1) if name else at_key(task, "solution")


def at_breakage(task: Task, cause: str) -> Place:
    """The place that the grader blames for a broken task."""
    lines = [int(line) for line in re.findall(r"(?:^|: )line (\d+)", cause, re.MULTILINE)]
    if script := re.match(r"(inputs|variants)\.py", cause):
        return task.folder / script[0], lines[-1] if lines else 1
    if lines:
        return task.folder / ("solution.py" if task.kind == "code" else "listing.py"), lines[-1]
    if call := re.match(r"The solution fails on (.*?): ", cause):
        return at_text(task, call[1])
    if cause.startswith("The solution fails when run"):
        return at_key(task, "setup")  # since no line of the solution is to blame
    return at_solution(task)


def at_text(task: Task, text: str) -> Place:
    """The first place in the task's files where this text begins."""
    folder = folder_of(task)
    start = text.strip().partition("\n")[0][:40]
    names = [
        "task.toml",
        *(name for name in folder.names() if name.startswith(("task.", "starter."))),
        *(f"mistakes/{name}" for name in folder.names("mistakes")),
    ]
    for name in names:
        if name.endswith((".toml", ".md", ".py")) and start in (source := folder.text(name)):
            return task.folder / name, line_of(start, source)
    return task.folder / "task.toml", 1


def line_of(part: str, text: str) -> int:
    return text.count("\n", 0, max(text.find(part), 0)) + 1


def mistake_files(task: Task) -> list[Path]:
    """The files in mistakes/, in the order of the question's mistakes."""
    return list(read_mistakes(folder_of(task)))


def misjudged(mistake: Mistake, verdict: Verdict) -> str:
    """What is wrong with this verdict on an answer that makes this mistake, if anything."""
    if verdict.passed:
        return "this mistake gets full marks"
    if verdict.mistake is None:
        return f"this mistake is rejected, but not recognised\n{first_failure(verdict)}".strip()
    if verdict.mistake.name != mistake.name:
        return f'this mistake cannot be told from "{verdict.mistake.name}"'
    return ""


def first_failure(verdict: Verdict) -> str:
    return next((check.describe("en") for check in verdict.checks if not check.passed), "")


def quoted(text: str) -> str:
    """As a TOML string, ready to paste."""
    return json.dumps(text, ensure_ascii=False)
