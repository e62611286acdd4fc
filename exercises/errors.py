"""What can be wrong with a course."""

from pathlib import Path


class CourseError(Exception):
    """An error in a course's files, with the file and line for the author's editor to jump to."""

    def __init__(self, file: Path, line: int, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"

    def within(self, folder: Path) -> "CourseError":
        """A copy of this error with its path relative to `folder`, if the file lies in it."""
        file = self.file.relative_to(folder) if self.file.is_relative_to(folder) else self.file
        return type(self)(file, self.line, self.cause)
