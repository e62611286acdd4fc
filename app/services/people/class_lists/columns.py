"""Which column holds what: by its heading or, where there is none, by its cells."""

import re
import unicodedata

from app.services.people.class_lists.names import EMAIL, is_remark
from app.services.people.class_lists.tables import Table

Columns = dict[str, int]

SAMPLE = 1000  # rows, enough to tell what a column holds

# Headings as _plain() leaves them. Where a table has several of a kind, the earliest here wins.
HEADINGS = {
    "first": "vorname vornamen firstname firstnames givenname givennames forename forenames first"
    " given fname rufname preferredname preferredfirstname allevornamen",
    "middle": "middlename middlenames zweitname zweitervorname",
    "particle": "namenszusatz",
    "last": "nachname familienname zuname lastname surname familyname longname langname last lname",
    "whole": "vollstandigername fullname vollername vorundnachname vorundzuname vornamenachname"
    " vornamename firstnamelastname firstnamesurname firstandlastname name namen names anzeigename"
    " displayname sortablename student students schuler learner learners pupil pupils participant"
    " participants teilnehmer teilnehmende studierende studierender lernende lernender sus"
    " person benutzer nutzer user",
    "reversed": "nachnamevorname namevorname familiennamevorname nachundvorname nameundvorname"
    " nachnameundvorname lastnamefirstname lastfirst surnamefirstname surnameforename",
    "external_id": "sisuserid sisid idnumber idnummer matrikelnummer matrikelnr"
    " matrnr matrikel candidatenumber"
    " studentid studentnumber studentno schulerid schulernummer schulernr learnerid externkey"
    " externalid externeid externeidnr importid interneidnummer interneid orgdefinedid id userid",
    "email": "schulischeemail emailschulisch emailschule schulemail emailaddress emailadresse email"
    " mail mailadresse addressemail emailaddr emailprivat privateemail",
    "login": "sisloginid loginid username benutzername anmeldename nutzername account"
    " login kurzname",
    "role": "role roles rolle rollen",
    "other": "nr no lfdnr klasse class gruppe gruppen group groups section kurs geburtsdatum",
}
KNOWN = {
    heading: (kind, rank)
    for kind, headings in HEADINGS.items()
    for rank, heading in enumerate(headings.split())
}
# "Schüler*in", "Name der Schülerin" and "SchuelerNachname" only add whose name it is.
WHOSE = re.compile(
    r"(?:des|der|und|oder|ofthe|of)*"
    r"(?:schuler|student|teilnehmer|learner|pupil|participant)(?:innen|in(?!t)|en|s(?!ur))?"
)


def _plain(heading: str) -> str:
    letters = re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", heading.casefold()))
    return letters.replace("schueler", "schuler").replace("staend", "stand")


def meaning(heading: str) -> tuple[str, int] | None:
    if len(heading) > 60:
        return None
    plain, short = _plain(heading), _plain(re.sub(r"[(\[]\D*[)\]]", "", heading))
    bare = WHOSE.sub("", short).removeprefix("legal") or (short and "student")
    return KNOWN.get(plain) or KNOWN.get(short) or KNOWN.get(bare)


def by_headings(row: list[str]) -> Columns:
    found = sorted((known, at) for at, cell in enumerate(row) if (known := meaning(cell)))
    columns: Columns = {}
    for (kind, _rank), at in found:
        columns.setdefault(kind, at)
    # A plain "Name" is whatever the other columns leave over; in WebUntis, the account.
    if "whole" in columns and _plain(row[columns["whole"]]) == "name":
        missing = [kind for kind in ("first", "last") if kind not in columns] or ["login"]
        if len(missing) == 1:
            columns.setdefault(missing[0], columns.pop("whole"))
    return columns


def certainty(row: list[str], columns: Columns) -> int:
    """How surely this row is the header. At 0 it is not."""
    names = 2 if columns.keys() & {"whole", "reversed"} else len(columns.keys() & {"first", "last"})
    # Such a header names no names, but its headings must not be taken for learners.
    is_other = len(columns) > 1 or ("email" in columns and sum(map(bool, row)) > 1)
    return names * len(HEADINGS) + len(columns) if names or is_other else 0


def by_content(table: Table) -> Columns:
    """For a table with no header."""
    rows = [row for row in table if any(row) and not is_remark(" ".join(row))][:SAMPLE]
    columns: Columns = {}
    words: dict[int, list[str]] = {}
    for at in range(max(map(len, rows), default=0)):
        cells = [row[at][:200] for row in rows if at < len(row) and row[at]]
        if len(cells) * 2 <= len(rows):
            continue
        if _mostly(EMAIL.pattern, cells):
            columns.setdefault("email", at)
        elif _mostly(r"\d{3,}", cells) and len(set(cells)) == len(cells):
            columns.setdefault("external_id", at)
        elif len(words) < 2 and _may_be_names(cells, is_first=not words):
            words[at] = cells
    if not words:
        return {}
    if len(words) == 1 or _mostly(r"[^a-z ]\S* .*", words[min(words)]):
        return columns | {"whole": min(words)}
    last, first = sorted(words, key=lambda at: _signs_of_surnames(words[at]), reverse=True)
    return columns | {"last": last, "first": first}


def _may_be_names(cells: list[str], is_first: bool) -> bool:
    if is_first:  # not a row's number, nor a class such as 10b
        return not _mostly(r"[\d\W]+|\d+ ?\w", cells)
    # Not a gender, nor a subject that many share.
    return _mostly(r"\D{2,}", cells) and len(set(cells)) * 2 > len(cells)


def _signs_of_surnames(cells: list[str]) -> tuple[bool, bool]:
    """A "von", or the order of the alphabet. With neither, the surname is taken to come first."""
    plain = list(map(_plain, cells))
    has_particle = any(re.match(r"(von|van|de|zu|da|di) ", cell) for cell in cells)
    return has_particle, len(cells) > 3 and plain == sorted(plain)


def _mostly(pattern: str, cells: list[str]) -> bool:
    return sum(bool(re.fullmatch(pattern, cell)) for cell in cells) * 2 > len(cells)
