"""A task's mistakes/ folder: wrong answers, each explained by its docstring."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path

from exercises.folder import Folder
from exercises.schema import title_from
from graders.programs.mistakes import WrongAnswer
from graders.text import LANGUAGES, Text
from graders.verdict import Mistake

# Matched, not parsed: the text of a blank or of one line need not be a whole program.
DOCSTRING = re.compile(r"""(?:\s|\#[^\n]*\n)*+([rR]?)("{3}|'{3})(.*?)\2[ \t]*\n?""", re.DOTALL)
LANGUAGE_MARK = re.compile(rf"^({'|'.join(LANGUAGES)}): *", re.MULTILINE)


def read_mistakes(folder: Folder) -> dict[Path, WrongAnswer]:
    """Each file with its answer. The forms name.py, name.2.py, ... share one mistake."""
    forms: dict[str, list[tuple[str, str, str]]] = {}
    for file in sorted(folder.names("mistakes"), key=lambda file: file.removesuffix(".py")):
        if file.endswith(".py"):
            name = re.sub(r"(\.\d+)?\.py$", "", file)
            forms.setdefault(name, []).append((file, *_split(folder.text(f"mistakes/{file}"))))
    answers = {}
    for name, files in forms.items():
        mistake = _explained(name, next((docstring for _, docstring, _ in files if docstring), ""))
        for file, _, source in files:
            answers[folder.path / "mistakes" / file] = WrongAnswer(mistake=mistake, source=source)
    return answers


def wrong_programs(folder: Folder, program: Callable[[str], str] = str) -> tuple[WrongAnswer, ...]:
    """The mistakes as whole programs. `program` turns the text of a mistake's file into one."""
    return tuple(
        WrongAnswer(mistake=wrong.mistake, source=program(wrong.source))
        for wrong in read_mistakes(folder).values()
    )


def _split(text: str) -> tuple[str, str]:
    """The docstring, and the answer below it."""
    match = DOCSTRING.match(text)
    if not match:
        return "", text
    # Backslashes are LaTeX here, whether or not the author doubled them.
    docstring = match[3] if match[1] else match[3].replace("\\\\", "\\")
    return inspect.cleandoc(docstring), text[match.end() :].lstrip("\n")


def _explained(name: str, docstring: str) -> Mistake:
    unmarked, *marked = LANGUAGE_MARK.split(docstring)
    title: Text = {}
    explanation: Text = {}
    for language, text in [("", unmarked), *zip(marked[::2], marked[1::2], strict=True)]:
        first, _, rest = text.strip().partition("\n")
        if rest:
            title[language], explanation[language] = first.strip(), inspect.cleandoc("\n" + rest)
        elif first:
            explanation[language] = first
    return Mistake(name, title or title_from(name), explanation)
