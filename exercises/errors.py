"""What can be wrong with a course."""

from pathlib import Path


class CourseError(Exception):
    """A fault in a course's files, placed as exactly as the author's editor can jump to."""

    def __init__(self, file: Path, line: int, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"

    def within(self, folder: Path) -> "CourseError":
        """The same, with the shorter path from this folder if the file lies in it."""
        file = self.file.relative_to(folder) if self.file.is_relative_to(folder) else self.file
        return type(self)(file, self.line, self.cause)
