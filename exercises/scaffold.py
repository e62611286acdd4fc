"""New courses, lessons and tasks that already work, copied from examples/."""

import shutil
from pathlib import Path

from exercises.schema import title_from

EXAMPLES = Path(__file__).with_name("examples")


def new_course(folder: Path) -> None:
    _make(folder)
    new_lesson(folder / "first-lesson")


def new_lesson(folder: Path) -> None:
    _make(folder)
    new_task(folder / "first-task", "code")
    text = (EXAMPLES / "lesson.md").read_text(encoding="utf-8")
    title = title_from(folder.resolve().name)[""]
    (folder / "lesson.md").write_text(f"# {title}\n\n{text}", encoding="utf-8")


def new_task(folder: Path, kind: str) -> None:
    _make(folder)
    for file in (EXAMPLES / kind).rglob("*.*"):
        if file.suffix != ".pyc":
            copy = folder / file.relative_to(EXAMPLES / kind)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)


def _make(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise FileExistsError(None, "it already holds files", str(folder))
