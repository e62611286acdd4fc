import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import RefusalError
from app.services.people.class_lists import tables
from app.services.people.class_lists.reader import Entry, read

PEOPLE = [
    ("Björn", "Käßler"),
    ("Mary Jane", "van den Berg"),
    ("Léa", "D'Arc"),
    ("Jimmy", "Page"),
    ("Özlem", "Yilmaz-Roth"),
]
NAMES = [f"{first} {last}" for first, last in PEOPLE]
SAMPLES = sorted(Path(__file__).parents[6].glob("shared/samples/rosters/*.[ct]*"))
GITHUB = "identifier,github_username,github_id,name\n"

# What stands above the learners, a learner's row, and what stands below.
LAYOUTS = {
    "plain": ("", "{first} {last}", ""),
    "plain, spaced out": ("\n", "  {first}  {last}\n", ""),
    "plain, numbered": ("Informatik 10b\n\n", "{n}. {first} {last}", "\n5 Schüler"),
    "plain, with a title": ("Klassenliste Informatik\n", "- {first} {last}", "Gesamt: 5"),
    "last, first": ("", "{last}, {first}", ""),
    "last, first, quoted": ("", '"{last}, {first}"', ""),
    "address book": ("", "{first} {last} <{email}>", ""),
    "no header": ("", "{n};{last};{first};10b;w", ""),
    "no header, given name first": ("", "{first}\t{last}", ""),
    "no header, a word as title": ("Informatik\n\n", "{last}, {first};10b", ""),
    "no header, a title with no gap": ("Informatik\n", "{last};{first}", ""),
    "no header, whole names": ("", "{first} {last},{email},Informatik", ""),
    "no header, a total": ("", "{first} {last};10b", "Schüler;5"),
    "no header, user names": ("", "pupil0{n},{first},{last},1000{id}", ""),
    "no header, dates of birth": ("", "{last};{first};0{n}.02.2010", ""),
    "no header, dates first": ("Stand: 4.1.27\n", "2010-02-0{n} 00:00,{first} {last}", ""),
    "GitHub Classroom, by name": (GITHUB, '"{last}, {first}","","",""', ""),
    "GitHub Classroom, by ID": (GITHUB, "{id},octo{n},9{n},{first} {last}", ""),
    "GitHub Classroom, by address": (GITHUB, "{email},octo{n},9{n},{first} {last}", ""),
    "registration numbers": ("firstName,lastName,registrationNumber\n", "{first},{last},{id}", ""),
    "short for those": ("Name;Student Reg. No.\n", "{first} {last};{id}", ""),
    "Moodle, English grading sheet": (
        "Identifier,Full name\n",
        "Participant {n},{first} {last}",
        "",
    ),
    "name": ("name\n", "{first} {last}", ""),
    "name, unquoted commas": ("Name\n", "{last}, {first}", ""),
    "name beside Vorname": ("Nr.;Name;Vorname\n", "{n};{last};{first}", "Summe;5;"),
    "name beside surname": ("Name,Surname\n", "{first},{last}", "Total,5"),
    "whole name beside Vorname": ("Name;Vorname\n", "{first} {last};{first}", ""),
    "one column for both": ("Name, Vorname;Klasse\n", "{last}, {first};10b", ""),
    "surname first, no comma": ("Nachname Vorname\n", "{last} {first}", ""),
    "separator line": ("sep=;\nVorname;Nachname\n", "{first};{last}", ""),
    "title and totals": (
        "Teilnehmer;;\nLehrkraft:;Frau Roth;\n\nSchüler*in;Klasse;Note\n",
        "{last}, {first};10b;1,5",
        ";;\nDurchschnitt;;1,5\nAnzahl Schüler: 5\n\nGymnasium am Park",
    ),
    "header on each page": ("Nachname;Vorname\n", "{last};{first}\nNachname;Vorname", ""),
    "Moodle": (
        'Vorname,Nachname,ID-Nummer,Institution,E-Mail-Adresse,"Kurs gesamt (Punkte)"\n',
        "{first},{last},{id},,{email},-",
        "",
    ),
    "Moodle, with roles": (
        "First name / Surname\tEmail address\tRoles\nAda King\tak@school.example\tTeacher\n",
        "{first} {last}\t{email}\tStudent",
        "",
    ),
    "Moodle, grading sheet": (
        "ID,Vollständiger Name,E-Mail-Adresse,Status\n",
        "Teilnehmer/in{id},{first} {last},{email},Keine Abgabe",
        "",
    ),
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (7)\n,,,,,Manual Posting\n"
        "    Points Possible,,,,,20.00\n",
        '"{last}, {first}",9{n},{id},{email},A,',
        '"Student, Test",99,,0a1b2c,A,',
    ),
    "Canvas, German": (
        "Student;ID;SIS Login ID;Section;Aufsatz (7);Current Score\n"
        "    Points Possible;;;;20,00;(schreibgeschützt)\n",
        "{last}, {first};{id};{email};A;12,50;62,50",
        f"Testperson;99;{'0a1b' * 10};A;;",
    ),
    "Canvas, names apart": (
        "LastName,FirstName,ID,SIS User ID,Section\n    Points Possible,,,,\n",
        "{last},{first},9{n},{id},A",
        "Student,Test,99,,A",
    ),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Essay\nDate,,,3-Mar-26\nPoints,,,100\n"
        "Class average,,,71\n",
        "{last},{first},{email},80",
        "",
    ),
    "Google Classroom, points in the third column": (
        "Last Name,First Name,Email Address,Essay\n,,Points,100\n",
        "{last},{first},{email},80",
        "",
    ),
    "no header, labels above the addresses": (
        "Informatik,,,,3 Mar\nBlock B,,,,Essay\nOpen Classroom,,,,100\n\nClass average,,,71%,71\n",
        "{last},{first},{email},80%,80",
        "",
    ),
    "Google Classroom, German": (
        "Nachname,Vorname,E-Mail-Adresse,Aufsatz\nFälligkeitsdatum,,,3.3.26\n",
        "{last},{first},{email},80",
        "Kursdurchschnitt,,,80",
    ),
    "Google Workspace": ("First Name [Required],Last Name [Required]\n", "{first},{last}", ""),
    "a wordy heading": ("Name der Schülerin / des Schülers;Klasse\n", "{last}, {first};1", ""),
    "both genders": ("Schülerinnen und Schüler\n", "{first} {last}", "Klassenlehrerin Frau Roth"),
    "whose names": ("Student Surname,Student's First Name\n", "{last},{first}", ""),
    "plain, under the school's name": ("Gymnasium am Park\nKlasse 10b\n\n", "{first} {last}", ""),
    "IServ, a row for each group": (
        "Gruppe;Nachname;Vorname;Account;Klasse/Information\n",
        '"Kurs A";"{last}";"{first}";user{n};10b\n"AG";"{last}";"{first}";user{n};10b',
        "",
    ),
    "SchILD": (
        '"Interne ID-Nummer";"Nachname";"Vorname";"Geburtsname";"Erzieher 1: Nachname"\n',
        '"{id}";"{last}";"{first}";"Alt";"Mutter"',
        "",
    ),
    "SchILD, .dat": ("Nachname|Vorname|Geburtsdatum\n", "{last}|{first}|01.02.2010", ""),
    "DaNiS": ("SchuelerNachname;SchuelerRufname;SchuelerId\n", "{last};{first};{id}", ""),
    "WebUntis": (
        "name\tlongName\tforeName\tgender\tklasse.name\tid\texternKey\taddress.email\n",
        "Kurz{n}\t{last}\t{first}\tw\t10b\t9{n}\t{id}\t{email}",
        "",
    ),
}


def written(layout):
    above, row, below = LAYOUTS[layout]
    rows = [
        row.format(first=first, last=last, n=n, id=f"00{n}7", email=f"p{n}@school.example")
        for n, (first, last) in enumerate(PEOPLE, 1)
    ]
    return above + "\n".join([*rows, below])


def names(data):
    return [
        entry.name for entry in read(data if isinstance(data, bytes) else data.encode()).entries
    ]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
        sheet["C2"].number_format = "0000"
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_learners(layout):
    text = written(layout)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        assert names(text.replace("\n", "\r\n").encode(encoding)) == NAMES, encoding
    entry, row = read(text.encode()).entries[0], LAYOUTS[layout][1]
    assert entry.email == ("p1@school.example" if "{email}" in row else None)
    assert (entry.external_id or "none").endswith("0017" if "{id}" in row else "none")


@pytest.mark.parametrize("source", ["workbook", *SAMPLES], ids=str)
def test_a_saved_file_gives_five_learners(source):
    if source == "workbook":
        rows = [["Klasse 10b"], [], ["Vorname", "Nachname"], *PEOPLE, [], ["Anzahl", "=5"]]
        assert names(workbook([["Hinweise"]], rows)) == NAMES
    else:
        promised = (source.parent / "README.md").read_text(encoding="utf-8").splitlines()
        assert names(source.read_bytes()) == [line[2:] for line in promised if line[:2] == "- "]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("pupil03,Ada,King,10000017", Entry("Ada King", "10000017", login="pupil03")),
        ("ada.king;Ada;King", Entry("Ada King", login="ada.king")),
        ("aking\tAda\tKing", Entry("Ada King", login="aking")),
        ("King;Ada;ak2010", Entry("Ada King", login="ak2010")),
        ("pupil03,Ada King", Entry("Ada King", login="pupil03")),
        ("S-0017;King;Ada", Entry("Ada King", "S-0017")),
        ("pupil03", Entry("pupil03")),
        ("king;ada", Entry("ada king")),
        ("Berg;Tom;01.02.2010", Entry("Tom Berg")),
        ("Berg, Tom, 2/1/10", Entry("Tom Berg")),
        ("Berg, Tom;01.02.2010", Entry("Tom Berg")),
        (GITHUB + "Ada King,octo,91,ada the great", Entry("Ada King", login="octo")),
        (GITHUB + "s17,,,", Entry("s17", "s17")),
    ],
)
def test_a_single_row_is_enough(text, entry):
    assert read(text.encode()).entries == [entry]


def test_a_workbook_keeps_an_ids_zeros_and_needs_no_header():
    listed = read(workbook([["Name", "Klasse", "Matrikelnummer"], ["Ada King", 10, 17]]))
    assert listed.entries == [Entry("Ada King", "0017")]
    assert names(workbook([[name] for name in NAMES])) == NAMES


@pytest.mark.parametrize(
    "listed",
    [
        ["Cher"],
        ["Ada King", "Ada King"],
        ["Ada", "Max", "Max Ende"],
        ["Learner 1", "Learner 2", "Student 3"],
        ["王伟", "李娜", "محمد علي"],
        ["Ada King", "=1+1", "@Ben Ott", "+Cem Ak", "<b>Dan</b>", '=HYPERLINK("http://x.example")'],
        ["Ada King", 'Dwayne "Rock Lee', "Ben Ott"],
        ["Ada King", "Ben Ott", "=SUM(A1:A2)"],
        ["Ada King", "Ben Ott", "Ada King 2"],
    ],
)
@pytest.mark.parametrize("header", ["", "Name\n"])
def test_unusual_names_are_kept_as_they_are(header, listed):
    assert names(header + "\n".join(listed)) == listed


def test_surnames_that_look_like_headings_or_totals_are_kept():
    rows = "Last name,First name\nPage,Larry\nSchüler,Anna\n,Cher\nStand,Ben\nKing,Ada\nSum,yu"
    assert names(rows) == ["Larry Page", "Anna Schüler", "Cher", "Ben Stand", "Ada King", "yu Sum"]
    assert names("Ott;Ben\nSchüler;Anna\nZu;Li") == ["Ben Ott", "Anna Schüler", "Li Zu"]
    assert names("García López, María\nRuiz Paz, Juan") == ["María García López", "Juan Ruiz Paz"]
    assert names('"King, Martin, Jr."\n"Ott, Ben"') == ["Martin King Jr.", "Ben Ott"]


@pytest.mark.parametrize("separator", [", ", "; "])
def test_names_may_stand_on_one_line(separator):
    assert names(separator.join(NAMES)) == NAMES


def test_what_is_left_out_is_reported_by_line():
    assert read(b"10b\nName\nAda King\n\nTotal: 1").left_out == {1: "10b", 5: "Total: 1"}


def zip_of(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


REFUSED = {
    "empty": (lambda: b"", "No names"),
    "header alone": (lambda: b"Vorname;Nachname\n", "No names"),
    "name alone": (lambda: b"Name\n", "No names"),
    "numbers": (lambda: b"1,2\n3,4\n", "No names"),
    "addresses": (lambda: b"Email,Points\na@school.example,3\n", "No names"),
    "unknown headings": (lambda: b"Wer;Klasse;E-Mail\nAda;10b;a@school.example\n", "No names"),
    "pdf": (lambda: b"%PDF-1.7\nsome words\n", "not a table"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "not a table"),
    "zip": (lambda: zip_of("content.xml", "x"), "not a table"),
    "bomb": (lambda: zip_of("x", bytes(tables.MAX_UNPACKED_BYTES + 1)), "too large"),
    "large": (lambda: bytes(tables.MAX_BYTES + 1), "at most 8 MB"),
    "long": (lambda: b"Ada\n" * (tables.MAX_ROWS + 1), "at most 50000 rows"),
    "long name": (lambda: b"Name\nAda\n" + b"x" * 201, "Line 3: A name can have"),
    "one id twice": (lambda: b"Name,ID\nAda,7\nBen,7", "Lines 2 and 3 give the ID 7"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(RefusalError, match=cause):
        read(make())


@given(st.lists(st.sampled_from([*'\n\n,;\t"|- 1@', "Name", "Vorname", "ID", "Ada", "Total"])))
def test_no_text_makes_the_reader_crash(pieces):
    try:
        assert all(names("".join(pieces)))
    except RefusalError as refusal:
        assert str(refusal)
