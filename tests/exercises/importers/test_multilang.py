from html import escape

import pytest

from exercises.checker.course import check_course
from exercises.loader import load_course


def spans(**texts):
    return "".join(f'<span lang="{code}" class="multilang">{texts[code]}</span>' for code in texts)


def tag(name, text, rest="", fraction=0):
    return f'<{name} fraction="{fraction}"><text>{escape(text)}</text>{rest}</{name}>'


def both(de, en):
    return {"en": en, "de": de}


def notes(imported):
    return [note.reason for note in imported.report.notes]


DE, EN = spans(de="Wo"), spans(en="Where")
DOG, CAT = spans(de="Hund", en="dog"), spans(de="Katze", en="cat")
GOOD = tag("feedback", spans(de="Gut", en="Good"))


@pytest.mark.parametrize(
    "text",
    [
        f"{DE}{EN}?",
        f"<p>{EN}\n {DE}?</p>",
        f"{DE}<br>{EN}?",
        f"<p>{spans(de='Wo?')}</p><p>{spans(en='Where?')}</p>",
        spans(de="W", en="Wh") + spans(de="o", en="ere") + "?",
        spans(de_du="<span>W</span>o?", en_us="Where?"),
        "<SPAN class='multilang' LANG='de-AT'>Wo?</SPAN>" + spans(en="Where?"),
        '<lang lang="de">Wo?</lang><lang lang="en">Where?</lang>',
        "{mlang de}Wo{mlang} {mlang en}Where{mlang}?",
        "{mlang fr, de_du}Wo?{mlang}{ MLANG other }Where?{ mlang }",
        "<p>{mlang de}Wo?</p><p>{mlang}{mlang en}</p><p>Where?{mlang}</p>",
    ],
)
def test_every_way_to_mark_languages_gives_our_two(xml, text):
    imported = xml("essay", text=text)
    assert imported.task.statement == both("Wo?\n", "Where?\n")
    assert notes(imported) == []


@pytest.mark.parametrize(
    ("text", "statement", "lost"),
    [
        (spans(fr="Où", de="Wo", en="Where"), both("Wo\n", "Where\n"), "fr"),
        (spans(de_du="Du", de="Sie", en="You"), both("Sie\n", "You\n"), "de_du"),
        (spans(fr="Où", de="Wo"), {"": "Wo\n"}, "fr"),
        (spans(fr="Où", es="Dónde"), {"": "Où\n"}, "es"),
        ("{mlang de}Wo{mlang}", {"": "Wo\n"}, None),
        (f"{DE} is {EN}", {"": "Wo is Where\n"}, None),
        ('<span lang="DE">Die </span><span lang="EN-US">loop</span>', {"": "Die loop\n"}, None),
        (f"{DOG} {CAT}", both("Hund Katze\n", "dog cat\n"), None),
        (
            "{mlang de}a{mlang}{mlang en}b{mlang} {mlang de}c{mlang}{mlang en}d{mlang}",
            both("a c\n", "b d\n"),
            None,
        ),
        (
            "{mlang de}a{mlang}{mlang en}b{mlang} {mlang en}d{mlang}{mlang de}c{mlang}",
            both("a c\n", "b d\n"),
            None,
        ),
    ],
)
def test_no_text_is_lost_in_silence(xml, text, statement, lost):
    imported = xml("essay", text=text)
    assert imported.task.statement == statement
    assert notes(imported) == ([f"its text in {lost} was left out"] if lost else [])


QUESTIONS = {
    "multichoice": (DOG, tag("answer", DOG, GOOD, 100) + tag("answer", CAT), "{}"),
    "shortanswer": ("?", tag("answer", DOG, GOOD, 100) + tag("answer", "*", GOOD), "{}"),
    "matching": (
        DOG,
        "".join(tag("subquestion", word, tag("answer", word)) for word in (DOG, CAT)),
        "{}\ncat",
    ),
    "gapselect": (f"{CAT} [[1]]", tag("selectoption", DOG) + tag("selectoption", CAT), "{}"),
    "cloze": (
        spans(de="Ein {1:SA:=Hund~=Köter~*}", en="A {1:SA:=dog~*}") + f"{{1:MC:={DOG}~{CAT}}}",
        "",
        "{0}\n{0}",
    ),
}


@pytest.mark.parametrize("kind", QUESTIONS)
def test_the_right_answer_counts_in_either_language(xml, kind):
    text, rest, answer = QUESTIONS[kind]
    imported = xml(kind, rest, text)
    assert imported.scores(answer.format("Hund"), answer.format("dog")) == [1, 1]
    assert imported.scores(answer.format("Katze")) < [1]
    assert notes(imported) == []


def test_a_bilingual_bank_makes_a_sound_bilingual_lesson(bank, sandbox, tmp_path):
    extras = tag("name", CAT) + tag("hint", CAT) + tag("generalfeedback", DOG)
    questions = [
        ("category", tag("category", f"top/{DOG.replace('/', '//')}")),
        *(
            (kind, tag("questiontext", text) + rest + extras)
            for kind, (text, rest, _) in QUESTIONS.items()
        ),
        ("category", tag("category", f"top/{CAT}")),
        ("description", tag("questiontext", DE + EN)),
        ("truefalse", tag("questiontext", "Only in one") + tag("answer", "true", GOOD, 100)),
        ("numerical", tag("questiontext", DOG) + tag("answer", "4", GOOD, 100)),
        ("essay", tag("questiontext", DOG) + tag("graderinfo", CAT) + tag("responsetemplate", CAT)),
    ]
    source = "".join(f'<question type="{kind}">{rest}</question>' for kind, rest in questions)
    first, *_, essay = bank(f"<quiz>{source}</quiz>").tasks
    assert first.title == first.hints[0] == essay.question.outline == both("Katze", "cat")
    assert first.question.options[0].explanation == both("Gut", "Good")
    course = load_course(tmp_path / "course")
    assert len(course.tasks) == 8
    text = course.lessons["bank"].text
    assert "## Hund\n" in text["de"] and "## Katze\n\nWo\n" in text["de"]
    assert "## dog\n" in text["en"] and "## cat\n\nWhere\n" in text["en"]
    findings = [str(one) for found in check_course(course, sandbox) for one in found]
    assert [finding for finding in findings if "this is in one language" not in finding] == []


def test_languages_with_different_keys_are_not_mixed(xml):
    text = spans(de="{1:MC:Katze~=Hund}", en="{1:MC:=dog~cat}")
    imported = xml("cloze", text=text)
    assert imported.scores("dog", "cat") == [1, 0]
    assert notes(imported) == [
        "its languages differ in their gaps or answers",
        "its text in de was left out",
    ]


def test_gift_has_the_same_markup(bank):
    source = "[html]" + (DE + EN).replace("=", r"\=") + "{T}"
    assert bank(source).task.statement == both("Wo\n", "Where\n")
