"""A question bank becomes a new lesson of a course: whole, or not at all."""

import os
import re
import shutil
import unicodedata
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

import tomli_w

from exercises.errors import CourseError
from exercises.folder import translated
from exercises.importers.bank import BankError, Draft, Entry, Keys, Reason, Translate, UnfitError
from exercises.importers.bilingual import MismatchError, merged
from exercises.importers.formats import read_bank
from exercises.importers.multilang import shown
from exercises.importers.prose import to_markdown, to_text
from exercises.loader import BUNDLED, is_lesson, is_task, load_task
from graders.question import BrokenTaskError
from graders.sandbox.backend import Sandbox, SandboxError
from graders.text import LANGUAGES, Text, pick

RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


@dataclass(frozen=True)
class Remark:
    line: int
    reason: str


@dataclass
class Report:
    lesson: Path | None = None  # None if there was nothing to import
    imported: int = 0
    skipped: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)  # on questions that lost a part


def import_bank(
    data: bytes,
    name: str,
    course: Path,
    sandbox: Sandbox,
    closed: bool = False,
    translate: Translate = str,
) -> Report:
    """`name` is that of the bank's file, without its suffix."""
    entries = read_bank(data)
    if is_lesson(course) or is_task(course):
        raise BankError(
            "%(folder)s is a lesson or a task; name the course folder that holds it", folder=course
        )
    if course.resolve().is_relative_to(BUNDLED.resolve()):
        raise BankError("the bundled course is replaced with each update; name a folder of yours")
    course.mkdir(parents=True, exist_ok=True)
    # Hidden, so that a server never reads half a lesson.
    with TemporaryDirectory(prefix=".import-", dir=course) as scratch:
        folder = Path(scratch, "lesson")
        report = _write_lesson(entries, name, folder, sandbox, translate)
        if report.imported:
            _write(folder, {"lesson.toml": b"closed = true\n"} if closed else {})
            stem = _slug(name)
            names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            free = next(name for name in names if not os.path.lexists(course / name))
            report.lesson = folder.rename(course / free)
    return report


def _write_lesson(
    entries: list[Entry], name: str, folder: Path, sandbox: Sandbox, translate: Translate
) -> Report:
    def remark(entry: Entry, reason: Reason) -> Remark:
        return Remark(entry.line, " ".join(reason.told(translate).split()))

    def heading(marks: str, text: str) -> Text:
        def written(draft: Draft) -> str:
            words = " ".join(shown(text[:2000], draft).split())[:200]
            return to_markdown(words, "plain", draft).replace("\n", " ")

        return {code: f"{marks} {written(Draft(sandbox, language=code))}" for code in LANGUAGES}

    title = re.sub("[-_]", " ", name).strip() or "Questions"
    parts = [heading("#", title[0].upper() + title[1:])]
    report, category = Report(), ""
    has_sections = len({entry.category for entry in entries}) > 1
    for number, entry in enumerate(entries, 1):
        draft = Draft(sandbox)
        try:
            keys = _convert(entry, draft, number)
            if keys["kind"] == "description":
                part = _by_language(keys["statement"])
                _write(folder, draft.files)
                reason = Reason("it asks nothing, so it became text in the lesson and not a task")
                report.skipped.append(remark(entry, reason))
            else:
                part = {"": f"::task {_write_task(keys, draft, folder, number)}"}
                report.imported += 1
        except (UnfitError, BrokenTaskError, SandboxError) as error:
            report.skipped.append(remark(entry, _as_unfit(error)))
            continue
        report.notes += dict.fromkeys(remark(entry, note) for note in draft.notes)
        if has_sections and entry.category not in ("", category):
            category = entry.category
            parts.append(heading("##", category))
        parts.append(part)
    en, de = ("\n\n".join(pick(part, language) for part in parts) for language in LANGUAGES)
    _write(folder, _text_files("lesson.md", merged(en, de, "text")))
    return report


def _convert(entry: Entry, draft: Draft, number: int) -> Keys:
    """A question that has several languages is read once for each of ours."""

    def read(language: str) -> Keys:
        draft.language, draft.texts = language, 0
        keys = entry.convert(draft)
        keys["title"] = shown(keys.get("title", ""), draft)
        return keys | {"title": _title(keys) or str(number)}

    keys = read("en")
    if not draft.kept:
        return keys
    try:
        keys = merged(keys, read("de"))
    except MismatchError:
        draft.notes.append(Reason("its languages differ in their gaps or answers"))
        draft.kept.clear()
        keys = read("en")
    if lost := ", ".join(code for code, is_kept in draft.kept.items() if not is_kept):
        draft.notes.append(Reason("its text in %(codes)s was left out", codes=lost[:200]))
    return keys


def _by_language(text: str | Text) -> Text:
    return {"": text} if isinstance(text, str) else text


def _text_files(name: str, text: str | Text) -> dict[str, bytes]:
    return {
        translated(name, language): f"{words}\n".encode(errors="replace")
        for language, words in _by_language(text).items()
        if words
    }


def _write_task(keys: Keys, draft: Draft, lesson: Path, number: int) -> str:
    """The task is read back, and kept only if its own key gets full marks."""
    statement = keys.pop("statement", "")
    keys = {"kind": keys["kind"], "title": keys["title"]} | keys
    table = {key: value for key, value in keys.items() if value not in ("", [])}
    files = {"task.toml": tomli_w.dumps(table, multiline_strings=True).encode()}
    folder = lesson / f"{number:03}-{_slug(pick(_by_language(keys['title']), 'en'))}"
    _write(folder, draft.files | files | _text_files("task.md", statement))
    try:
        question = load_task(folder).question
        verdict = question.grade(question.key(draft.sandbox), draft.sandbox)
        if not (verdict.passed or verdict.awaits_marking):
            raise UnfitError("its own right answer does not get full marks")
    except (CourseError, UnfitError, BrokenTaskError, SandboxError) as error:
        shutil.rmtree(folder)
        raise _as_unfit(error) from error
    return folder.name


def _as_unfit(error: Exception) -> UnfitError:
    cause = getattr(error, "cause", error)
    broken = UnfitError("it makes no working task: %(cause)s", cause=cause)
    return error if isinstance(error, UnfitError) else broken


def _title(keys: Keys) -> str:
    """Moodle hides a question's name from learners, so it may give the answer away."""
    name = " ".join(to_text(keys.get("title", "").replace("<", "&lt;")).split())
    markdown = re.sub(r"\{#\d+\}", "…", keys.get("statement") or keys.get("text", ""))[:2000]
    words = to_text(re.sub(r"\\([^a-zA-Z])|\$|```\w*", r"\1", markdown))
    answers = [*map(str.lower, _right_answers(keys))]
    tells = any(
        re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", name.lower())
        and answer not in words.lower()
        for answer in answers
    )
    return shorten(words if tells or "{" in name or not name else name, 70, placeholder=" …")


def _right_answers(keys: Keys) -> list[str]:
    """As far as they are long enough not to be in a name by chance."""
    given = keys.get("answer", "")
    texts: list[str | Text] = [o["text"] for o in keys.get("option", ()) if o.get("right")]
    texts += [a.get("text", "") for a in given] if isinstance(given, list) else [str(given)]
    texts += [text for gap in keys.get("gap", ()) for text in _right_answers(gap)]
    return [text for text in texts if isinstance(text, str) and len(text) > 2]


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    slug = shorten(re.sub("[^a-z0-9]+", " ", letters), 40, placeholder="").replace(" ", "-")
    return slug if slug and not RESERVED_ON_WINDOWS.fullmatch(slug) else "questions"


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
