"""A task's files. They live in memory, so that nothing reaches a disk or the next attempt."""

import builtins
import errno
import io
import os
import stat
import sys
from typing import Any

MAX_FILE = 10_000_000

_open, _stat = io.open, os.stat
contents: dict[str, bytes] = {}
writable: set[str] = set()


class File(io.BytesIO):
    def __init__(self, name: str, mode: str) -> None:
        if "w" in mode or "x" in mode:
            contents[name] = b""
        super().__init__(contents.setdefault(name, b""))
        self.name = name
        self.changed = False
        self.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)

    def write(self, data: Any) -> int:
        if self.name not in writable:
            raise io.UnsupportedOperation("not writable")
        if self.tell() + len(data) > MAX_FILE:
            raise OSError(errno.EFBIG, "File too large", self.name)
        self.changed = True
        return super().write(data)

    def flush(self) -> None:
        if self.changed:
            contents[self.name] = self.getvalue()

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()


def name_of(path: Any) -> str:
    return os.path.normpath(path) if isinstance(path, (str, os.PathLike)) else ""


def open_file(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    *more: Any,
    **options: Any,
) -> Any:
    if file in (0, "/dev/stdin"):
        return sys.stdin.buffer if "b" in mode else sys.stdin
    name = name_of(file)
    reading = not set(mode) & set("wax+")
    if name not in (contents if reading else writable):
        return _open(file, mode, buffering, encoding, errors, newline, *more, **options)
    raw = File(name, mode)
    return raw if "b" in mode else io.TextIOWrapper(raw, encoding or "utf-8", errors, newline)


def stat_file(path: Any, **options: Any) -> os.stat_result:
    if (name := name_of(path)) in contents:
        return os.stat_result((stat.S_IFREG | 0o644, 0, 0, 1, 0, 0, len(contents[name]), 0, 0, 0))
    return _stat(path, **options)


def install() -> None:
    """Must come before numpy is imported, which keeps the `open` that it finds."""
    builtins.open = io.open = open_file
    os.stat = stat_file


def reset(files: dict[str, str], writes: list[str]) -> None:
    contents.clear()
    contents.update({name: text.encode("latin-1") for name, text in files.items()})
    writable.update(writes)
