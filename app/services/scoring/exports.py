"""A gradebook as a file, for a spreadsheet or a learning platform."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from flask_babel import gettext as _
from sqlalchemy import case, select, true

from app.models import Attempt, Learner
from app.services.people import namesakes
from app.services.scoring.gradebook import Gradebook
from app.services.scoring.sheets import TOTAL_DECIMALS, Total
from app.site import db, site
from app.translations.formats import localised
from graders.options import OptionList
from graders.verdict import rounded_down

Cell = str | float | None

# Where a formula could start, including after a semicolon or tab, which may begin a new cell.
FORMULA = re.compile(r'^(?=\s*[-=+@])|(?<=[;\t])(?=[" ]*[=@])')
# What Excel would turn into another number or a date, such as 0017 and 1.3
MISREAD = re.compile(r"(?!(0|[1-9]\d{,9})$)\d[\d.,/:eE+\- ]*")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
MOODLE_KEYS = {"email": "Email address", "external_id": "ID number", "login": "Username"}


def as_text(cell: str) -> str:
    """Escape a cell, so that a spreadsheet does not run it as a formula."""
    return FORMULA.sub("'", cell)


def _in_own_language(word: str) -> str:
    words = {
        "name": _("name"),
        "id": _("id"),
        "email": _("email"),
        "login": _("login"),
        "total": _("total"),
        "grade": _("grade"),
        "pending": _("pending"),
        "time": _("time"),
        "task": _("task"),
        "score": _("score"),
        "mistake": _("mistake"),
        "answer": _("answer"),
    }
    return words[word]


def _table(book: Gradebook, for_people: bool) -> list[list[Cell]]:
    """The table's cells. People get a total and their language; programs get fixed headings."""
    word = _in_own_language if for_people else str
    details = {"id": "external_id", "email": "email", "login": "login"}
    details = {heading: name for heading, name in details.items() if _anyone_has(book, name)}
    pending = word("pending")
    summary = ["total", "grade"][: 2 if book.has_grades else for_people]
    table: list[list[Cell]] = [[*map(word, ["name", *details]), *book.columns, *map(word, summary)]]
    unique_names = namesakes.told_apart(book.classroom.id) if for_people else {}
    for row in book.rows:
        *results, total = (
            pending if one.pending else _shown(one, 1) for one in [*row.results, row.total]
        )
        who = [getattr(row.learner, name) for name in ("name", *details.values())]
        if not any(who[1:]):
            who[0] = unique_names.get(row.learner.id, who[0])
        table.append([*who, *results, *[total, row.grade][: len(summary)]])
    return table


def _shown(total: Total, out_of: int) -> float | None:
    return total.value and round(rounded_down(total.value, TOTAL_DECIMALS) * out_of / 100, 9)


def _anyone_has(book: Gradebook, detail: str) -> bool:
    return any(getattr(row.learner, detail) for row in book.rows)


def _written(cell: Cell) -> str:
    return as_text(cell or "") if isinstance(cell, str | None) else f"{cell:g}"


def _for_german_excel(cell: Cell) -> str:
    if isinstance(cell, str):
        return f'="{cell}"' if MISREAD.fullmatch(cell) else as_text(cell)
    return _written(cell).replace(".", ",")


def _joined(rows: Iterable[Iterable[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def _csv(table: Iterable[Sequence[Cell]]) -> bytes:
    return _joined(map(_written, row) for row in table).encode()


def plain(book: Gradebook) -> bytes:
    return _csv(_table(book, for_people=False))


def german_excel(book: Gradebook) -> bytes:
    """A CSV with a byte order mark, and no "sep=" line, which would make Excel ignore the mark."""
    rows = (map(_for_german_excel, row) for row in _table(book, for_people=True))
    return _joined(rows, ";").encode("utf-8-sig")


def workbook(book: Gradebook) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font

    file, table = io.BytesIO(), _table(book, for_people=True)
    document = Workbook(write_only=True)
    sheet = document.create_sheet("Kreide")
    sheet.freeze_panes = "B2"
    sheet.sheet_format.defaultColWidth = 16
    sheet.column_dimensions["A"].width = 30
    for row in table:
        cells = []
        for value in row:
            is_text = isinstance(value, str)
            cell = WriteOnlyCell(sheet, NOT_IN_XML.sub("", str(value)) if is_text else value)
            if is_text:
                cell.data_type = "s"  # or openpyxl would store "=…" as a formula
            else:
                cell.number_format = "0.00%"
            if row is table[0]:
                cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True)
            cells.append(cell)
        sheet.append(cells)
    document.save(file)
    return file.getvalue()


def _percentages(results: list[Total], missing: str) -> list[str]:
    return [missing if one.final is None else f"{_shown(one, 100):g}" for one in results]


def moodle(book: Gradebook) -> bytes:
    """Scores out of 100, Moodle's default. Moodle needs "-" for a missing grade."""
    keys = [detail for detail in MOODLE_KEYS if _anyone_has(book, detail)] or ["email"]
    rows = [["Name", *(MOODLE_KEYS[key] for key in keys), *map(as_text, book.columns)]]
    for row in book.rows:
        # Moodle gives a row with an empty key to the learner above. A dummy key stops the import.
        unknown = f"unknown ({row.learner.name})"
        who = [row.learner.name, *(getattr(row.learner, key) or unknown for key in keys)]
        rows.append([*map(as_text, who), *_percentages(row.results, "-")])
    return _joined(rows).encode()


def canvas(book: Gradebook) -> bytes:
    """Canvas wants these five columns first, and finds a learner by any of them."""
    first = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    table: list[list[Cell]] = [
        [*first, *book.columns],
        ["Points Possible", "", "", "", "", *[100.0] * len(book.columns)],
    ]
    # By name alone, Canvas merges namesakes' rows into the first. Distinct names make it ask.
    unique_names = namesakes.told_apart(book.classroom.id)
    for row in book.rows:
        learner = row.learner
        name = unique_names.get(learner.id, learner.name)
        name = name.replace("Points Possible", "points possible")  # or it sets max points
        who = [name, "", learner.external_id, learner.login or learner.email, book.classroom.name]
        table.append([*who, *_percentages(row.results, "")])
    return _csv(table)


def answers(book: Gradebook) -> bytes:
    """Every attempt, oldest first."""
    columns = {
        "name": Learner.name,
        "id": Learner.external_id,
        "task": Attempt.task_id,
        "score": case((Attempt.counts == true(), Attempt.score)),  # an unmarked essay is no zero
        "mistake": Attempt.mistake,
        "answer": Attempt.answer,
    }
    found = db.execute(
        select(Attempt.arrived_at, Learner.id, *columns.values())
        .join(Attempt.learner)
        .where(Learner.classroom_id == book.classroom.id, Attempt.task_id.in_(book.task_ids))
        .order_by(Attempt.id)
    )
    options = {task: site.course.tasks[task].question.option_lists() for task in book.task_ids}
    unique_names = namesakes.told_apart(book.classroom.id)
    rows = (
        [
            moment.isoformat(timespec="seconds"),
            name if id_ else unique_names.get(learner_id, name),
            id_,
            task,
            *verdict,
            _with_option_texts(typed, options[task]),
        ]
        for moment, learner_id, name, id_, task, *verdict, typed in found
    )
    return _csv([[*map(_in_own_language, ["time", *columns])], *rows])


def _with_option_texts(answer: str, option_lists: list[OptionList]) -> str:
    """The answer, with the text of each chosen option in place of its id."""
    lines = answer.split("\n")
    for options in option_lists:
        if chosen := options.chosen(answer):
            worded = " | ".join(localised(option.text) for option in chosen)
            if options.line is None:
                return worded
            lines[options.line] = worded
    return "\n".join(lines)


@dataclass(frozen=True)
class Layout:
    write: Callable[[Gradebook], bytes]
    suffix: str = "csv"


LAYOUTS = {
    "csv": Layout(plain),
    "excel": Layout(german_excel),
    "xlsx": Layout(workbook, "xlsx"),
    "moodle": Layout(moodle),
    "canvas": Layout(canvas),
    "answers": Layout(answers),
}
