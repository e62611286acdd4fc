"""Which column holds what: by its heading or, where there is none, by its cells."""

import re
import unicodedata
from itertools import islice

from app.services.people.class_lists.names import EMAIL, is_remark
from app.services.people.class_lists.tables import Table

Columns = dict[str, int]

SAMPLE = 1000  # rows, enough to tell what a column holds
LOGIN = r"(?=.*(\d|[._]\w))[^\W\d][\w.-]{3,}"  # pupil03, ada.king
PARTICLE = re.compile(r"(von|van|de|zu|da|di) ")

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
    "external_id": "sisuserid sisid idnr matrikelnr matrnr mtknr matrikel immatrikulationsnr"
    " matriculationnr registrationnr registrationid regnr enrolmentnr enrollmentnr admissionnr"
    " rollnr candidatenr studentid studentnr pupilnr schulerid schulernr learnerid externkey"
    " externalid externeid externeidnr importid interneidnr interneid orgdefinedid id userid",
    "identifier": "identifier rosteridentifier",  # GitHub Classroom: a name, an address or an ID
    "email": "schulischeemail emailschulisch emailschule schulemail emailaddress emailadresse email"
    " mail mailadresse addressemail emailaddr emailprivat privateemail",
    "login": "sisloginid loginid username benutzername anmeldename nutzername account"
    " login kurzname githubusername",
    "role": "role roles rolle rollen",
    "other": "nr lfdnr klasse class gruppe gruppen group groups section kurs geburtsdatum",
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
    letters = re.sub(r"(number|nummer|no)$", "nr", letters)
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


def listing(table: Table) -> Table:
    """The first rows that may be learners. Dates and other numbers say nothing about that."""

    def words(row: list[str]) -> str:
        return " ".join([cell for cell in row if not re.search(r"\d", cell)] or row)

    return list(islice((row for row in table if not is_remark(words(row))), SAMPLE))


def by_content(table: Table) -> Columns:
    """For a table with no header."""
    rows = listing(table)
    columns: Columns = {}
    words: dict[int, list[str]] = {}
    for at in range(max(map(len, rows), default=0)):
        cells = [row[at][:200] for row in rows if at < len(row) and row[at]]
        is_unique = len(set(cells)) == len(cells)
        if len(cells) * 2 <= len(rows):
            continue
        if _mostly(EMAIL.pattern, cells):
            columns.setdefault("email", at)
        elif _mostly(r"([A-Z]{1,3}-?)?\d{3,}", cells) and is_unique:
            columns.setdefault("external_id", at)
        elif _mostly(LOGIN, cells) and is_unique:
            columns.setdefault("login", at)
        elif _may_be_names(cells, is_first=not words):
            words[at] = cells
    order = list(words)
    if order and _mostly("[a-z]+", words[order[0]]) and not _mostly("[a-z]+", words[order[-1]]):
        columns.setdefault("login", order.pop(0))  # in small letters, unlike the names
    if not order:
        return {"whole": columns.pop("login")} | columns if "login" in columns else {}
    if len(order) == 1 or _mostly(r"[^a-z ]\S* .*", words[order[0]]):
        return columns | {"whole": order[0]}
    # The surname comes first; but after a user name second, as in the lists that Moodle takes.
    pair = order[1::-1] if columns.get("login", order[0]) < order[0] else order[:2]
    last, first = sorted(pair, key=lambda at: not any(map(PARTICLE.match, words[at])))
    return columns | {"last": last, "first": first}


def _may_be_names(cells: list[str], is_first: bool) -> bool:
    if is_first:  # not a row's number, nor a class such as 10b
        return not _mostly(r"[\d\W]+|\d+ ?\w", cells)
    # Not a gender, nor a subject that many share.
    return _mostly(r"\D{2,}", cells) and len(set(cells)) * 2 > len(cells)


def _mostly(pattern: str, cells: list[str]) -> bool:
    return sum(bool(re.fullmatch(pattern, cell)) for cell in cells) * 2 > len(cells)
