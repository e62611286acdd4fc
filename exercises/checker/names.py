"""Optional files whose names are slightly off, and which would be ignored without a word."""

import difflib
from collections.abc import Iterator
from pathlib import Path

from exercises.checker.findings import CourseWarning
from exercises.folder import translated
from exercises.loader import is_task
from graders.text import LANGUAGES

READ = {"task.toml", "lesson.toml", "figure.toml", "figures", "mistakes"}
READ |= {"solution.py", "listing.py", "inputs.py", "variants.py"}
READ |= {
    translated(name, language)
    for name in ("lesson.md", "task.md", "starter.py")
    for language in ("", *LANGUAGES)
}
WRITTEN = ("", ".md", ".py", ".toml", ".txt")  # suffixes; images and data may have any name


def misnamed(folder: Path) -> Iterator[CourseWarning]:
    for path in sorted(folder.iterdir()):
        if path.name in READ or path.suffix.lower() not in WRITTEN or is_task(path):
            continue
        for meant in difflib.get_close_matches(path.name.lower(), READ, n=1, cutoff=0.77):
            yield CourseWarning(path, 1, f'this is not read; did you mean "{meant}"?')
