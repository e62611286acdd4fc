"""Making a backup."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from flask_babel import gettext as _
from sqlalchemy import Engine

from app.errors import RefusalError
from app.models.base import now
from app.storage.backups.rows import snapshot
from app.storage.data_folder import DATABASE, KEY, DataFolder
from exercises.folder import MAX_FILE_SIZE

MANIFEST = "kreide-backup.json"
FORMAT = 1
# Folder names in the archive: the course with the uploads, and the last served if it differs.
COURSES = ("course", "served")
MAX_COURSE_FILES = 50_000
MAX_COURSE_BYTES = 2**30
# A name that cannot lead out of its folder on any system, and is not hidden.
PLAIN_NAME = re.compile(r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]*")


def file_name(occasion: str = "") -> str:
    return f"kreide-backup-{now():%Y-%m-%d-%H%M%S}{occasion and '-'}{occasion}.zip"


def write(folder: DataFolder, engine: Engine, file: IO[bytes], outside: bool = True) -> None:
    """With `outside`, a served course is included even if it lies outside the data folder."""
    courses = _course_files(folder, outside)
    with (
        TemporaryDirectory(dir=folder.path) as scratch,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive,
    ):
        snapshot(engine, Path(scratch, DATABASE))
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "made_at": now().isoformat()}))
        archive.writestr(KEY, folder.key)
        archive.write(Path(scratch, DATABASE), DATABASE)
        for name, path in courses.items():
            archive.write(path, name)


def save(folder: DataFolder, engine: Engine, target: Path, outside: bool = True) -> Path:
    """Write a backup to `target` atomically, readable only by its owner."""
    with TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        unfinished = Path(scratch, target.name)
        unfinished.touch(mode=0o600)
        with unfinished.open("wb") as file:
            write(folder, engine, file, outside)
            file.flush()
            os.fsync(file.fileno())
        return unfinished.replace(target)


def keep(folder: DataFolder, engine: Engine, occasion: str) -> Path:
    """Save a backup in the data folder, before a step such as an upgrade or a restore."""
    folder.backups.mkdir(mode=0o700, exist_ok=True)
    target = folder.backups / file_name(occasion)
    while target.exists():  # two within a second
        target = target.with_stem(f"{target.stem}-again")
    return save(folder, engine, target, outside=False)


def kept(folder: DataFolder) -> dict[str, Path]:
    """The backups in the data folder by file name, newest first."""
    files = sorted(folder.backups.glob("kreide-backup-*"), reverse=True)
    return {path.name: path for path in files}


def _course_files(folder: DataFolder, outside: bool) -> dict[str, Path]:
    data = folder.path.resolve()
    candidates = [path.resolve() for path in (folder.own_course, folder.course) if path]
    courses = [
        course
        for course in dict.fromkeys(candidates)
        if course.is_dir() and (outside or data in course.parents)
    ]
    files = {
        f"{name}/{path.relative_to(course).as_posix()}": path
        for name, course in zip(COURSES, courses, strict=False)
        for path in _files(course, data)
    }
    size = sum(path.stat().st_size for path in files.values())
    if len(files) > MAX_COURSE_FILES or size > MAX_COURSE_BYTES:
        raise RefusalError(_("The course's folder holds too much for a backup."))
    return files


def _files(course: Path, data: Path) -> Iterator[Path]:
    """The course's files, without hidden files, virtual environments, data and backups."""
    for parent, folders, names in os.walk(course):
        if "pyvenv.cfg" in names:
            folders[:] = names[:] = []
        folders[:] = [
            name for name in filter(PLAIN_NAME.fullmatch, folders) if Path(parent, name) != data
        ]
        for path in (Path(parent, name) for name in filter(PLAIN_NAME.fullmatch, names)):
            if (
                path.is_file()
                and path.resolve().is_relative_to(course)
                and path.stat().st_size <= MAX_FILE_SIZE
                and not path.name.startswith(("kreide-backup", DATABASE, KEY))
            ):
                yield path
