"""Faults in what learners read: translations, images and maths."""

import dataclasses
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from exercises.checker.findings import CourseWarning, at_text
from exercises.errors import CourseError
from exercises.fields import PIECES
from exercises.folder import find_image
from exercises.markup import BAD_MATHS, to_html
from exercises.model import Lesson, Task
from graders.text import LANGUAGES, Text

SENTENCE = re.compile(r"[^\W\d]{2,},? [^\W\d]{2,},? [^\W\d]{2,}")


def check_wording(task: Task, lesson: Lesson) -> Iterator[CourseError]:
    prose = list(_texts([task.title, task.statement, task.hints, task.explanation, task.question]))
    languages = _languages(lesson.text).union(*map(_languages, prose))
    for text in [*prose, task.starter]:
        first = next(iter(text.values()), "")
        if text and "" not in text and (missing := languages - _languages(text)):
            cause = f"this has no translation into {', '.join(sorted(missing))}"
            yield CourseError(*at_text(task, first), cause)
    # Not by the question, to which Kreide adds words of its own in every language.
    is_bilingual = any(len(_languages(t)) > 1 for t in (lesson.text, task.title, task.statement))
    for text in prose:
        if is_bilingual and set(text) == {""} and SENTENCE.search(PIECES.sub("", text[""])):
            cause = "this is in one language, and the rest of the lesson in two"
            yield CourseWarning(*at_text(task, text[""]), cause)
        for markdown in text.values():
            for culprit, cause in markup_faults(markdown, task.folder, lesson):
                yield CourseWarning(*at_text(task, culprit), cause)


def markup_faults(markdown: str, folder: Path, lesson: Lesson) -> Iterator[tuple[str, str]]:
    """Each piece of the text that will not show, with the reason."""
    if not re.search(r"\$|!\[|<img", markdown, re.IGNORECASE):
        return
    html = to_html(markdown)
    for latex in map(unescape, re.findall(f"{BAD_MATHS}([^<]*)", html)):
        yield latex, f"this maths cannot be read: {latex}"
    for command in re.findall(r"<mi>(\\[a-zA-Z]+)</mi>", html):
        yield command, f"the maths has an unknown command, {command}"
    for url in map(unescape, re.findall(r'<img [^>]*?src="([^"]*)', html)):
        if re.match(r"\w+:|//", url):
            yield url, f"pages load nothing from other sites; copy {url} into the lesson"
        elif not find_image(lesson.folder, str(folder / unquote(urlsplit(url).path))):
            yield unquote(url), f"there is no image {unquote(url)} in the lesson's folder"


def _languages(text: Text) -> set[str]:
    """Beside a translation, text that names no language stands for the others."""
    if "" in text:
        return set(LANGUAGES) if len(text) > 1 else set()
    return {language for language in text if text[language].strip()}


def _texts(value: object) -> Iterator[Text]:
    """Every text in a question, whatever its kind."""
    if isinstance(value, dict):
        if value and set(value) <= {"", *LANGUAGES} and isinstance(next(iter(value.values())), str):
            yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
    elif dataclasses.is_dataclass(value):
        yield from _texts([getattr(value, field.name) for field in dataclasses.fields(value)])
