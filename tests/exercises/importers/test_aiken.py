import pytest

from exercises.markup import to_html


@pytest.mark.parametrize(
    "source",
    [
        "Which?\nA. one\nB. two\nANSWER: B",
        "Which?\nA) one\nB) two\nANSWER:B\n\n",
        "\n\nWhich?\n\n  a) one\n\n  b) two\n\nAnswer : b",
        "Which?\n\xa0A.\xa0one\nB.\xa0two\n\xa0ANSWER\xa0:\xa0B",
        "Which?\nA.one\nB.\ttwo\nANSWER: B) two",
        "Which?\n(A) one\n(B) two\nANSWER: (B)",
        "E. coli is which?\nA. one\nB. two\nANSWER: B",
        "A. Lincoln said which?\nA. one\nB. two\nANSWER: B",
        "Which?\na) this\nb) that\nA. one\nB. two\nANSWER: B",
        "Which?\nI. this\nII. that\nA. one\nB. two\nANSWER: B",
        "Which is in {} or {1: 2}?\nA. one\nB. two\nANSWER: B",
    ],
)
def test_the_answer_is_the_key_however_it_is_typed(bank, source):
    imported = bank(source)
    assert imported.scores("one", "two") == [0, 1]
    assert len(imported.task.question.options) == 2


def test_no_question_vanishes_among_bad_ones(bank):
    imported = bank("""
        First?
        A. one
        B. two
        Second?
        A. one
        B. two
        ANSWER: A
        Third?
        A. one
        B. two
        ANSWER: C
        Fourth?
        A. one
        C. two
        ANSWER: C
        Fifth?
        A. one
        B. two
        ANSWER: Berlin
        Sixth?
        A. one
        B. two
    """)
    assert [task.statement[""].strip() for task in imported.tasks] == ["Second?"]
    assert [line for line, _ in imported.skipped] == [1, 8, 12, 16, 20]


def test_several_letters_make_several_right_options(bank):
    imported = bank("Which?\nA. one\nB. two\nC. three\nANSWER: A, C\nFEEDBACK: Odd ones.")
    assert imported.scores("one\nthree", "one", "one\ntwo") == [1, 0.5, 0]
    assert imported.task.explanation == {"": "Odd ones."}


def test_options_that_refer_to_others_keep_their_order(bank):
    question = bank("Which?\nA. one\nB. two\nC. All of the above\nANSWER: C").task.question
    assert all(question.shuffled(variant) == list(question.options) for variant in range(9))


def test_its_text_is_never_markup(bank):
    options = bank("Which?\nA. <b>x</b>\nB. __init__\nANSWER: A").task.question.options
    shown = [to_html(option.text[""]) for option in options]
    assert shown == ["<p>&lt;b&gt;x&lt;/b&gt;</p>\n", "<p>__init__</p>\n"]


@pytest.mark.parametrize(
    "title",
    ["Cells\n\n", "Biology quiz\n", "Zellen\nKlasse 10b, 3.3.2026\n\n\n", "# Cells\n", "Unit 2\n"],
)
def test_a_title_is_no_part_of_the_first_question(bank, title):
    imported = bank(f"{title}Which one?\nA. one\nB. two\nANSWER: B")
    assert imported.task.statement[""].strip() == "Which one?"
    [note] = imported.report.notes
    assert (note.line, "heading" in note.reason) == (title.count("\n") + 1, True)


@pytest.mark.parametrize(
    "stem",
    [
        "What does this print\n\nprint(1)",
        "Consider this code\n\nx = 1\nWhat is x?",
        "x = [1, 2]\n\nWhat is x?",
        "Ann has 3 pens.\n\nHow many has she?",
        "Which test shows\nthat it works?",
        "Welche der folgenden\nAussagen stimmt?",
    ],
)
def test_a_question_of_several_lines_loses_none(bank, stem):
    imported = bank(f"{stem}\nA. one\nB. two\nANSWER: B")
    assert imported.task.statement[""].startswith(stem[:6])


def test_headings_between_questions_become_sections(bank):
    imported = bank("".join(f"Unit {n}\n\nWhich?\nA. a\nB. b\nANSWER: B\n\n" for n in (1, 2)))
    lesson = (imported.report.lesson / "lesson.md").read_text(encoding="utf-8")
    assert "## Unit 1" in lesson and "## Unit 2" in lesson
