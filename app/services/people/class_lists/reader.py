"""From rows of text to the learners that they list."""

import re
from collections import Counter
from dataclasses import dataclass, field

from flask_babel import gettext as _

from app.errors import RefusalError
from app.services import validation
from app.services.people.class_lists import columns, names, tables
from app.services.people.class_lists.columns import Columns
from app.services.people.class_lists.tables import Table

MAX_ROWS_ABOVE_HEADER = 50
TEACHING = re.compile(r"(?i)teacher|instructor|lehr|trainer|dozent|tutor|manager|observer|^ta$")

Lines = dict[int, list[str]]  # the rows that are not empty, by their number from 1


@dataclass(frozen=True)
class Entry:
    name: str
    external_id: str | None = None
    email: str | None = None
    login: str | None = None


@dataclass
class ClassList:
    entries: list[Entry] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)  # by line


def read(data: bytes) -> ClassList:
    readings = tables.readings(data)
    listed = _with_header(readings) or _without_header(readings, tables.is_workbook(data))
    if not listed.entries:
        message = _("No names were found. Give one on each line, or head their column with “Name”.")
        raise RefusalError(message)
    return listed


def _with_header(readings: list[Table]) -> ClassList | None:
    headers = [
        (columns.certainty(row, found), sum(map(bool, row)), table, line, found)
        for table in readings
        for line, row in enumerate(table[:MAX_ROWS_ABOVE_HEADER], 1)
        if columns.certainty(row, found := columns.by_headings(row))
        and not _is_within_list(row, found, table[: line - 1])
    ]
    if not headers:
        return None
    *_rank, table, line, found = max(headers, key=lambda header: header[:2])
    listed = _entries(table, found, line)
    above = {at: _quoted(row) for at, row in enumerate(table[: line - 1], 1) if any(row)}
    listed.left_out = above | listed.left_out
    # With no learners below it, "Students;5" is a total.
    return listed if listed.entries or len(found) > 1 or "email" in found else None


def _is_within_list(row: list[str], found: Columns, above: Table) -> bool:
    """Schüler and Student are surnames too, so one heading under a row like it is not enough."""
    if len(found) > 1 or not above or "name" in " ".join(row).lower():
        return False
    is_alike = list(map(bool, above[-1])) == list(map(bool, row)) and sum(map(bool, row)) > 1
    return is_alike and not names.is_remark(" ".join(above[-1]))


def _quoted(row: list[str]) -> str:
    return " ".join(filter(None, row))[:100]


def _without_header(readings: list[Table], is_workbook: bool) -> ClassList:
    def mostly(trait: list[bool]) -> bool:
        return sum(trait) * 2 > len(trait)

    if not is_workbook:
        lines = [row for row in readings[0] if any(row)]
        split = [one for one in readings if mostly([len(row) > 1 for row in one if any(row)])]
        if not mostly([bool(names.LAST_COMMA_FIRST.fullmatch(row[0])) for row in lines]):
            readings = split or readings
        first, *others = [row for row in readings[0] if any(row)] or [[]]
        if not others and len(first) > 2 and all(" " in cell for cell in first if cell):
            readings = [[[cell] for cell in first]]  # whole names, all on one line
    for table in readings:
        if found := columns.by_content(table):
            return _entries(table, found, 0)
        if not is_workbook:
            break
    return ClassList()


def _entries(table: Table, found: Columns, header_line: int) -> ClassList:
    listed = ClassList()
    seen: dict[object, tuple[int, Entry]] = {}
    lines = {line: row for line, row in enumerate(table, 1) if line > header_line and any(row)}
    margins = _margins(lines, found, has_header=bool(header_line))
    for line, row in lines.items():
        try:
            entry = None if line in margins else _entry(row, found)
        except RefusalError as error:
            raise RefusalError(_("Line %(line)d: %(cause)s", line=line, cause=error)) from None
        if entry is None:
            listed.left_out[line] = _quoted(row)
            continue
        # Platforms repeat a learner for each group. A name alone may be a namesake's, though.
        who = entry.external_id or (entry if entry.email or entry.login else line)
        first_line, first = seen.setdefault(who, (line, entry))
        if first.name != entry.name:
            message = _("Lines %(first)d and %(second)d give the ID %(id)s to different names.")
            raise RefusalError(message % {"first": first_line, "second": line, "id": who})
        if first_line == line:
            listed.entries.append(entry)
    return listed


def _margins(lines: Lines, found: Columns, has_header: bool) -> set[int]:
    """A title or notes at the foot: lone cells, unlike the list and set apart by an empty row."""
    traits = {}
    for line, row in lines.items():
        name = _name(_cells(row, found))
        is_lone = sum(map(bool, row)) == 1
        traits[line] = (is_lone, " " in name, name[:1].isalnum() and any(map(str.isdigit, name)))
    usual = Counter(traits.values()).most_common(1)[0][0] if traits else None
    odd = {
        line
        for line, own in traits.items()
        if own[0] and (own != usual or names.TITLE.search(" ".join(lines[line])[:300]))
    }

    def margin(order: list[int]) -> list[int]:
        end = next((at for at, line in enumerate(order) if line not in odd), 0)
        gaps = [at for at in range(1, end + 1) if abs(order[at] - order[at - 1]) > 1]
        return order[: max(gaps, default=0)]

    margins = set(margin(list(reversed(lines))))
    if not has_header:
        first = next(iter(lines))
        # Even with no gap: a lone cell above a table, or "Informatik 10b" above plain names.
        is_title = first in odd and usual and (not usual[0] or traits[first][2] > usual[2])
        margins.update(margin(list(lines)), [first] if is_title else [])
    return margins


def _cells(row: list[str], found: Columns) -> dict[str, str]:
    return {kind: row[at] for kind, at in found.items() if at < len(row) and row[at].strip("-–")}


def _name(cells: dict[str, str]) -> str:
    parts = [cells[kind] for kind in ("first", "middle", "particle", "last") if kind in cells]
    whole = cells.get("whole") or cells.get("reversed")
    if whole and not cells.keys() >= {"first", "last"}:
        whole = names.BESIDE_NAME.sub("", whole[:1000]) or whole
        return names.in_speaking_order(whole, surname_first="whole" not in cells)
    if len(parts) == 2 and parts[1].startswith(f"{parts[0]} ") | parts[1].endswith(f", {parts[0]}"):
        return names.in_speaking_order(parts[1])  # "Name" beside "Vorname" held the whole name
    return " ".join(names.BESIDE_NAME.sub("", part[:1000]) for part in parts)


def _entry(row: list[str], found: Columns) -> Entry | None:
    cells = _cells(row, found)
    naming = [cells[kind] for kind in ("whole", "reversed", "last", "first") if kind in cells]
    opening = next(filter(None, row))
    # Half a name and no address, where others have both: a row such as "Due date".
    is_label = found.keys() >= {"first", "last", "email"} and len(cells) == 1
    if (
        names.is_remark(", ".join(naming))
        or (opening not in naming and opening.rstrip(":").lower() in names.SUMS)
        or is_label
        or names.CANVAS_STAND_IN.fullmatch(" ".join([*naming, cells.get("login", "")])[:300])
        or TEACHING.search(cells.get("role", ""))
        or all(map(columns.meaning, naming))  # the header again, on a new page
    ):
        return None
    addresses = [cells.get("email", ""), cells.get("login", ""), *naming]
    email = next(iter(names.EMAIL.findall(" ".join(addresses)[:1000])), None)
    external_id, login = (
        validation.name(cells[kind]) if kind in cells else None for kind in ("external_id", "login")
    )
    return Entry(
        validation.name(_name(cells)), external_id, email, None if login == email else login
    )
