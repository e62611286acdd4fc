"""From rows of text to the learners that they list."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from flask_babel import gettext as _

from app.errors import RefusalError
from app.services import validation
from app.services.people.class_lists import columns, layouts, names
from app.services.people.class_lists.columns import Columns
from app.services.people.class_lists.layouts import Layout, Lines

TEACHING = re.compile(r"(?i)teacher|instructor|lehr|trainer|dozent|tutor|manager|observer|^ta$")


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


Seen = dict[object, tuple[int, Entry]]  # by what tells learners apart: the first line, and entry


def read(data: bytes) -> ClassList:
    return read_as([layouts.guess(data)])[0]


def read_as(chosen: Iterable[Layout]) -> list[ClassList]:
    """Lists that are added together, so that a learner who is on two of them counts once."""
    seen: Seen = {}
    return [_entries(layout, seen) for layout in chosen]


def _entries(layout: Layout, seen: Seen) -> ClassList:
    listed, has_names = ClassList(), False
    found = {kind: at for at, kind in layout.kinds.items()}
    if len(found) < len(layout.kinds):
        raise RefusalError(_("Two columns are taken for the same thing."))
    margins = _margins(layout.body, found, has_header=bool(layout.header))
    for line, row in layout.lines.items():
        if line == layout.header:
            continue
        try:
            entry = None if line < layout.header or line in margins else _entry(row, found)
        except RefusalError as error:
            raise RefusalError(_("Line %(line)d: %(cause)s", line=line, cause=error)) from None
        if entry is None:
            listed.left_out[line] = " ".join(filter(None, row))[:100]
            continue
        has_names = True
        # Platforms repeat a learner for each group. A name alone may be a namesake's, though.
        who = entry.external_id or (entry if entry.email or entry.login else object())
        first_line, first = seen.setdefault(who, (line, entry))
        if first.name != entry.name:
            message = _("Lines %(first)d and %(second)d give the ID %(id)s to different names.")
            raise RefusalError(message % {"first": first_line, "second": line, "id": who})
        if first is entry:
            listed.entries.append(entry)
    if not has_names:
        message = _("No names were found. Give one on each line, or head their column with “Name”.")
        raise RefusalError(message)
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
    if lines and not has_header:
        first = next(iter(lines))
        # Even with no gap: a lone cell above a table, or "Informatik 10b" above plain names.
        is_title = first in odd and usual and (not usual[0] or traits[first][2] > usual[2])
        margins.update(margin(list(lines)), [first] if is_title else [])
    return margins


def _cells(row: list[str], found: Columns) -> dict[str, str]:
    cells = {kind: row[at] for kind, at in found.items() if at < len(row) and row[at].strip("-–")}
    if identifier := cells.pop("identifier", ""):
        if " " not in identifier:
            cells.setdefault("email" if "@" in identifier else "external_id", identifier)
        # The name beside it is that of a profile, which may be a nickname or missing.
        if "whole" not in cells or (" " in identifier and not re.search(r"\d", identifier)):
            cells["whole"] = identifier
    return cells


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
