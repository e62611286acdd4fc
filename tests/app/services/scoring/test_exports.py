import csv
import io

import openpyxl
import pytest
from flask_babel import force_locale

from app.cli.export import FORMATS
from app.errors import RefusalError
from app.models import Attempt
from app.services.people import classes, rosters
from app.services.people.class_lists.reader import read
from app.services.scoring import gradebook, scales
from app.services.scoring.exports import LAYOUTS, as_text
from app.site import db

LESSON = "logistic-regression"
FIRST, SECOND = f"{LESSON}/one-line", f"{LESSON}/bad-reviews"
LIST = "Name,ID,Email\n=1+1 Eve,,\nJörg Ott,0017,Jo@school.example\nZoë Roth,0027,z@school.example"


@pytest.fixture
def export(school):
    with school.app.app_context():
        classroom = classes.first_class()
        eve, joerg, _zoe = (one for one, _ in rosters.enrol(classroom, read(LIST.encode()).entries))
        for learner, task_id, score in [
            (joerg, FIRST, 0),
            (joerg, SECOND, 0.55),
            (eve, FIRST, None),
        ]:
            outcome = {"score": score, "counts": None if score is None else True}
            same = {"task_version": "", "variant": 1, "key": "k", "answer": "=2+2\nü"}
            db.add(Attempt(learner_id=learner.id, task_id=task_id, **outcome, **same))
        db.commit()
        yield lambda layout, **options: LAYOUTS[layout].write(
            gradebook.of_class(classroom, **options)
        )


def rows(data, **options):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), **options))


def test_csv_tells_not_attempted_from_zero_and_from_waiting(export, bundled):
    eve, joerg, zoe = rows(export("csv"))
    assert list(eve) == ["name", "id", "email", *bundled.tasks]
    assert (joerg["id"], joerg[FIRST], joerg[SECOND]) == ("0017", "0", "0.55")
    assert (eve["name"], eve[FIRST], eve[SECOND], zoe[FIRST]) == ("'=1+1 Eve", "pending", "", "")


def test_german_excel_gets_its_mark_separators_and_untouched_ids(export):
    data = export("excel", lesson_ids=[LESSON], scale=scales.parse("1.3=5; 5.0=0"))
    eve, joerg, zoe = rows(data, delimiter=";")
    assert data.startswith(b"\xef\xbb\xbfname;")
    assert (joerg["name"], joerg["id"], joerg[SECOND]) == ("Jörg Ott", '="0017"', "0,55")
    assert (joerg["total"], joerg["grade"]) == ("0,05", '="1.3"')  # of eleven tasks
    assert (eve["name"], eve["grade"], zoe["total"], zoe["grade"]) == ("'=1+1 Eve", "", "", "")


def test_a_workbook_holds_numbers_and_text_but_no_formula(export):
    sheet = openpyxl.load_workbook(io.BytesIO(export("xlsx"))).active
    header, *values = sheet.values
    eve, joerg, zoe = (dict(zip(header, row, strict=True)) for row in values)
    assert (joerg["id"], joerg[FIRST], joerg[SECOND], zoe[FIRST]) == ("0017", 0, 0.55, None)
    assert (eve["name"], sheet["A2"].data_type) == ("=1+1 Eve", "s")


def test_moodle_gets_percentages_dashes_and_no_empty_key(export):
    eve, joerg, zoe = rows(export("moodle"))
    assert list(eve)[:3] == ["Name", "Email address", "ID number"]
    assert (joerg["Email address"], joerg[FIRST], joerg[SECOND]) == ("Jo@school.example", "0", "55")
    assert (eve["ID number"], eve[FIRST], zoe[FIRST]) == ("unknown (=1+1 Eve)", "-", "-")


def test_canvas_gets_its_five_columns_and_the_points_possible(export):
    data = export("canvas", lesson_ids=[LESSON], by_lesson=True)
    assert data.decode().splitlines() == [
        f"Student,ID,SIS User ID,SIS Login ID,Section,{LESSON}",
        "Points Possible,,,,,100",
        "'=1+1 Eve,,,,My class,",
        "Jörg Ott,,0017,Jo@school.example,My class,5",
        "Zoë Roth,,0027,z@school.example,My class,",
    ]


def test_namesakes_are_told_apart_so_that_none_gets_the_others_grade(export):
    classes.join(classes.first_class(), "Zoë Roth")
    in_canvas = [row["Student"] for row in rows(export("canvas"))]
    assert in_canvas[-2:] == ["Zoë Roth (1)", "Zoë Roth (2)"]
    in_excel = [(row["name"], row["id"]) for row in rows(export("excel"), delimiter=";")]
    assert in_excel[-2:] == [("Zoë Roth", '="0027"'), ("Zoë Roth (2)", "")]


def test_people_get_headings_in_their_language_and_programs_the_same_in_all(export):
    with force_locale("de"):
        [eve, *_] = rows(export("excel", scale=scales.parse("1-6")), delimiter=";")
        assert [*list(eve)[:3], *list(eve)[-2:]] == ["Name", "ID", "E-Mail", "Gesamt", "Note"]
        assert eve["Gesamt"] == "ausstehend"
        assert "Antwort" in rows(export("answers"))[0]
        assert [entry.external_id for entry in read(export("xlsx")).entries][1] == "0017"
        german = export("csv")
    assert german == export("csv")


def test_answers_stay_text(export):
    assert [row["answer"] for row in rows(export("answers"))] == ["'=2+2\nü"] * 3
    assert rows(export("answers", lesson_ids=["linear-regression"])) == []
    assert [as_text(cell) for cell in ("\t=1", "-1", "@a", "a;=1", "a=1")] == [
        "'\t'=1",
        "'-1",
        "'@a",
        "a;'=1",
        "a=1",
    ]


def test_an_export_can_be_imported_again(export):
    for layout in ("csv", "excel", "xlsx", "canvas"):
        entries = read(export(layout)).entries
        assert [known.id for _, known in rosters.match(classes.first_class(), entries)] == [1, 2, 3]


def test_the_command_offers_every_layout():
    assert list(LAYOUTS) == FORMATS


@pytest.mark.parametrize(
    "scale, grades",
    [
        ("1-6", {1: "1", 0.85: "1", 0.8499: "2", 0.55: "3", 0.2: "5", 0.19: "6"}),
        ("0–15", {0.95: "15", 0.1 + 0.35: "5", 0.33: "3", 0.27: "2", 0: "0"}),
        ("F=0, A+=92.5%, B = 80 %", {0.925: "A+", 0.92: "B", 0.5: "F"}),
        ("sehr gut: 87,5\nnicht bestanden: 0\n", {0.875: "sehr gut", 0.87: "nicht bestanden"}),
        ("1=90,2=75,6=0", {0.9: "1", 0.75: "2", 0.1: "6"}),
        ("1,0=95; 1,3=90,5; 5,0=0", {0.95: "1,0", 0.905: "1,3", 0.9: "5,0"}),
    ],
)
def test_a_grade_begins_exactly_at_its_percentage(scale, grades):
    assert {share: scales.grade(scales.parse(scale), share) for share in grades} == grades


@pytest.mark.parametrize(
    "scale", ["", "A", "A=90", "A=101, F=0", "A=0, B=0", "A=9x, F=0", "F=0, A"]
)
def test_a_scale_that_is_unclear_is_refused(scale):
    with pytest.raises(RefusalError, match="percentage"):
        scales.parse(scale)
