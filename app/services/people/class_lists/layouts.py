"""How a class list is laid out: a first guess, which the instructor can correct."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from app.services.people.class_lists import columns, names, tables
from app.services.people.class_lists.columns import Columns
from app.services.people.class_lists.tables import Table

MAX_ROWS_ABOVE_HEADER = 50

Lines = dict[int, list[str]]  # the rows that are not empty, by their number from 1


@dataclass(frozen=True)
class Layout:
    readings: dict[str, Table]
    reading: str  # the sheet or the separator
    header: int  # its line, or 0 if there is none
    kinds: dict[int, str]  # of the columns that are read

    @cached_property
    def lines(self) -> Lines:
        return {line: row for line, row in enumerate(self.readings[self.reading], 1) if any(row)}

    @cached_property
    def body(self) -> Lines:
        return {line: row for line, row in self.lines.items() if line > self.header}

    def samples(self) -> list[tuple[int, str, list[str]]]:
        """Each column that is not empty, with its heading and its first few values."""
        headings = dict(enumerate(self.lines.get(self.header, [])))
        found = []
        for at in range(max(map(len, self.lines.values()), default=0)):
            cells = (row[at] for row in self.body.values() if at < len(row) and row[at])
            if (values := list(islice(cells, 3))) or headings.get(at):
                found.append((at, headings.get(at, ""), values))
        return found


def guess(data: bytes, reading: str = "") -> Layout:
    """Among all the readings of the file, unless one of them is named."""
    readings = tables.readings(data)
    tried = {reading: readings[reading]} if reading in readings else readings
    reading, header, found = _with_header(tried) or _without_header(tried, tables.is_workbook(data))
    return Layout(readings, reading, header, {at: kind for kind, at in found.items()})


def _with_header(readings: dict[str, Table]) -> tuple[str, int, Columns] | None:
    headers = [
        (columns.certainty(row, found), sum(map(bool, row)), reading, line, found)
        for reading, table in readings.items()
        for line, row in enumerate(table[:MAX_ROWS_ABOVE_HEADER], 1)
        if columns.certainty(row, found := columns.by_headings(row))
        and not _is_within_list(row, found, table[: line - 1])
    ]
    if not headers:
        return None
    *_rank, reading, line, found = max(headers, key=lambda header: header[:2])
    # With no learners below it, "Students;5" is a total.
    is_total = found.keys() == {"whole"} and not columns.listing(readings[reading][line:])
    return None if is_total else (reading, line, found)


def _is_within_list(row: list[str], found: Columns, above: Table) -> bool:
    """Schüler and Student are surnames too, so one heading under a row like it is not enough."""
    if len(found) > 1 or not above or "name" in " ".join(row).lower():
        return False
    is_alike = list(map(bool, above[-1])) == list(map(bool, row)) and sum(map(bool, row)) > 1
    return is_alike and bool(columns.listing(above[-1:]))


def _without_header(readings: dict[str, Table], is_workbook: bool) -> tuple[str, int, Columns]:
    def mostly(trait: list[bool]) -> bool:
        return sum(trait) * 2 > len(trait)

    rows = {reading: list(filter(any, table)) for reading, table in readings.items()}
    first = next(iter(readings))
    if is_workbook:
        fitting = [reading for reading in rows if columns.by_content(rows[reading])]
    elif mostly([bool(names.LAST_COMMA_FIRST.fullmatch(row[0])) for row in rows[first]]):
        fitting = []
    else:  # by a separator that most lines have, or that makes a list of a single line
        fitting = [
            reading
            for reading, split in rows.items()
            if mostly([len(row) > 1 for row in split]) or len(split) > len(rows[first])
        ]
    reading = next(iter(fitting), first)
    return reading, 0, columns.by_content(rows[reading])
