"""The folder that holds all of a server's state."""

import os
import secrets
from pathlib import Path

DATABASE = "kreide.sqlite3"
KEY_BYTES = 32


class DataFolder:
    """Opening one makes whatever is missing, readable by its owner alone."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / DATABASE
        self.own_course = path / "course"  # made by the first upload to the bundled course
        self._course = path / "course.txt"
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not opened if it exists: closing the file would drop this process's locks on it.
        if not self.database.exists():
            self.database.touch(mode=0o600)
        self.key = _read_or_make_key(path / "secret.key")

    @property
    def course(self) -> Path | None:
        """The course that was served last, or None for the bundled one."""
        text = self._course.read_text(encoding="utf-8") if self._course.exists() else ""
        return Path(text) if text else None

    @course.setter
    def course(self, folder: Path | None) -> None:
        self._course.write_text(str(folder.resolve()) if folder else "", encoding="utf-8")


def _read_or_make_key(path: Path) -> bytes:
    # Appending lets two processes start at once: both read the bytes that arrived first.
    with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        if file.tell() < KEY_BYTES:
            file.write(secrets.token_bytes(KEY_BYTES))
            file.flush()
            os.fsync(file.fileno())
        file.seek(0)
        return file.read(KEY_BYTES)
