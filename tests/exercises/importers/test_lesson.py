import json
from pathlib import Path

import pytest

from exercises.checker.course import check_course
from exercises.importers.bank import MAX_BYTES, MAX_QUESTIONS, BankError
from exercises.importers.lesson import import_bank
from exercises.loader import BUNDLED, load_course
from exercises.pages import render_lesson

SAMPLES = Path(__file__).parents[4] / "shared" / "samples" / "question-banks"
OWN = "::Größe::Wie groß? {=€ 5 ~öfter}\n\nQ {#1 =%50%2}\n\nQ {=a -> 1 =b -> 2}\n\nQ {}\n\nQ {T}"
BANKS = [pytest.param(OWN.encode(), 5, id="own")] + [
    pytest.param((SAMPLES / name).read_bytes(), counts["questions"], id=name)
    for file in SAMPLES.glob("EXPECTED.json")
    for name, counts in json.loads(file.read_bytes()).items()
]


@pytest.mark.parametrize(("data", "questions"), BANKS)
def test_every_question_is_accounted_for_and_the_course_checks(bank, sandbox, data, questions):
    imported = bank(data)
    assert len(imported.tasks) + len(imported.skipped) == questions
    assert all("asks nothing" in why or '"order"' in why for _, why in imported.skipped)
    found = check_course(load_course(imported.report.lesson.parent), sandbox)
    faults = [f for findings in found for f in findings if "longest" not in f.cause]
    assert faults == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bank_saved_on_windows_is_the_same_bank(bank, encoding):
    saved = bank(OWN.replace("\n", "\r\n").encode(encoding))
    assert [task.version for task in saved.tasks] == [task.version for task in bank(OWN).tasks]


def test_nothing_is_overwritten(bank, tmp_path):
    first = bank("::Same::One {T}\n\n::Same::Two {F}")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    second = bank("::Same::Three {T}")
    assert len(first.tasks) == 2
    assert second.report.lesson.name == "bank-2"
    assert {file: file.read_bytes() for file in before} == before


def test_a_bank_with_nothing_to_import_leaves_nothing(bank, tmp_path):
    assert bank("Q {~a ~b}").report.lesson is None
    assert list((tmp_path / "course").iterdir()) == []


def test_imported_text_is_never_run_by_the_lesson(bank, sandbox, tmp_path):
    text = r"[html]<p>\{\{ 6 * 7 \}\}</p><p>::task x</p><p>## y</p><pre>print(6 * 7)</pre>"
    bank(f"$CATEGORY: {{{{ 6 * 7 }}}}\n\n{text}\n\n$CATEGORY: b\n\nQ {{T}}")
    page = render_lesson(load_course(tmp_path / "course").lessons["bank"], "en", sandbox)
    html = "".join(getattr(b, "html", "") for section in page.sections for b in section.blocks)
    assert not page.errors
    assert "{{ 6 * 7 }}" in html
    assert "42" not in html


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "no question"),
        (lambda: b"Dear all,\nsee you on Monday.", "no question"),
        (lambda: b"PK\3\4...", "Word"),
        (lambda: bytes(MAX_BYTES + 1), "at most 50 MB"),
        (lambda: b"Q {T}\n\n" * (MAX_QUESTIONS + 1), "at most 10000"),
    ],
)
def test_what_is_no_bank_or_too_large_is_refused(bank, tmp_path, make, cause):
    with pytest.raises(BankError, match=cause):
        bank(make())
    assert not (tmp_path / "course").exists()


def test_the_bundled_course_is_never_written_to(sandbox):
    with pytest.raises(BankError, match="bundled"):
        import_bank(b"Q {T}", "bank", BUNDLED, sandbox)
