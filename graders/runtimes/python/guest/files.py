"""A task's files, and the standard streams. They live in memory, and so reach nobody else."""

import builtins
import errno
import io
import os
import stat
import sys
from contextlib import suppress
from typing import Any
from weakref import WeakSet

MAX_FILE = 10_000_000

STANDARD = {0: "__stdin__", 1: "__stdout__", 2: "stderr"}
STANDARD_PATHS = ("/dev/stdin", "/dev/stdout", "/dev/stderr")

_open, _stat, _read, _write, _remove = io.open, os.stat, os.read, os.write, os.remove
contents: dict[str, bytes] = {}
writable: set[str] = set()
written: set[str] = set()  # in this step
opened: WeakSet[Any] = WeakSet()


class File(io.BytesIO):
    def __init__(self, name: str, mode: str) -> None:
        if "w" in mode or "x" in mode:
            contents[name] = b""
            written.add(name)
        super().__init__(contents.setdefault(name, b""))
        self.name = name
        self.changed = False
        self.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)

    def write(self, data: Any) -> int:
        self.change(self.tell() + len(data))
        return super().write(data)

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def truncate(self, size: int | None = None) -> int:
        self.change(0)
        return super().truncate(size)

    def change(self, size: int) -> None:
        if self.name not in writable:
            raise io.UnsupportedOperation("not writable")
        if size > MAX_FILE:
            raise OSError(errno.EFBIG, "File too large", self.name)
        self.changed = True
        written.add(self.name)

    def flush(self) -> None:
        if self.changed:
            contents[self.name] = self.getvalue()
            self.changed = False

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()


def standard(descriptor: object) -> Any:
    """The stream in memory that stands for descriptor 0, 1 or 2."""
    return getattr(sys, STANDARD[descriptor]) if descriptor in (0, 1, 2) else None


def read(descriptor: int, length: int, /) -> bytes:
    stream = standard(descriptor)
    return bytes(stream.buffer.read(length)) if stream else _read(descriptor, length)


def write(descriptor: int, data: Any, /) -> int:
    stream = standard(descriptor)
    return int(stream.buffer.write(data)) if stream else _write(descriptor, data)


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
    if stream := standard(STANDARD_PATHS.index(file) if file in STANDARD_PATHS else file):
        return stream.buffer if "b" in mode else stream
    name = name_of(file)
    reading = not set(mode) & set("wax+")
    if name not in (contents if reading else writable):
        return _open(file, mode, buffering, encoding, errors, newline, *more, **options)
    raw = File(name, mode)
    stream = raw if "b" in mode else io.TextIOWrapper(raw, encoding or "utf-8", errors, newline)
    opened.add(stream)
    return stream


def stat_file(path: Any, **options: Any) -> os.stat_result:
    data = standard(0).buffer.getvalue() if path == 0 else contents.get(name_of(path))
    if data is None:
        return stat_readable(path, **options)
    return os.stat_result((stat.S_IFREG | 0o644, 0, 0, 1, 0, 0, len(data), 0, 0, 0))


def stat_readable(path: Any, **options: Any) -> os.stat_result:
    """A file that cannot be read is not there, so that `zoneinfo` and others look elsewhere."""
    found = _stat(path, **options)
    if stat.S_ISREG(found.st_mode) and name_of(path):
        try:
            os.close(os.open(path, os.O_RDONLY, dir_fd=options.get("dir_fd")))
        except PermissionError:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path) from None
    return found


def remove(path: Any, **options: Any) -> None:
    if name_of(path) not in writable:
        _remove(path, **options)
    elif contents.pop(name_of(path), None) is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)


def install() -> None:
    """Must come before numpy is imported, which keeps the `open` that it finds."""
    builtins.open = io.open = open_file
    vars(os).update(stat=stat_file, fstat=stat_file, read=read, write=write)
    vars(os).update(remove=remove, unlink=remove)


def reset(files: dict[str, bytes], writes: tuple[str, ...]) -> None:
    contents.clear()
    contents.update(files)
    writable.update(map(name_of, writes))


def report() -> list[tuple[str, str, bool]]:
    """Each file that may be written, with its text and whether it was since the last report."""
    for stream in list(opened):  # Python flushes a file that a program leaves open, too
        with suppress(ValueError):
            stream.flush()
    found = [
        (name, contents[name].decode(errors="backslashreplace"), name in written)
        for name in sorted(writable & contents.keys())
    ]
    written.clear()
    return found


def restore(names: tuple[str, ...], files: dict[str, bytes]) -> None:
    for name in names:
        contents.pop(name, None)
    contents.update({name: files[name] for name in names if name in files})
