import base64

import pytest

from exercises.importers.bank import BankError

PNG = b"\x89PNG\r\n\x1a\n not much of a picture"


def answers(*rows):
    return "".join(
        f'<answer fraction="{fraction}"><text>{text}</text>{"".join(rest)}</answer>'
        for fraction, text, *rest in rows
    )


def pairs(*rows):
    row = "<subquestion><text>{}</text><answer><text>{}</text></answer></subquestion>"
    return "".join(row.format(*pair) for pair in rows)


@pytest.mark.parametrize(
    ("kind", "rest", "key"),
    [
        ("multichoice", answers((100, "a"), (100, "b"), (25, "c")), {"a": 1, "b": 1, "c": 0.25}),
        (
            "multichoice",
            "<single>false</single>" + answers((70, "a"), (30, "b"), (-20, "c")),
            {"a\nb": 1, "a": 0.7, "a\nb\nc": 0.8},
        ),
        ("truefalse", answers((100, "false"), (0, "true")), {"True": 0, "False": 1}),
        ("truefalse", answers((0, "true"), (100, "false")), {"True": 0, "False": 1}),
        ("truefalse", answers((100, "true")), {"True": 1, "False": 0}),
        ("shortanswer", "<usecase>1</usecase>" + answers((100, "None")), {"None": 1, "none": 0}),
        ("shortanswer", answers((100, "a &lt; b"), (50, "a*")), {"A < B": 1, "ab": 0.5, "b": 0}),
        (
            "numerical",
            answers(
                (100, "2,5", "<tolerance>0,1</tolerance>"),
                (50, 2, "<tolerance>1</tolerance>"),
                (0, "*"),
            ),
            {"2.6": 1, "3": 0.5, "4": 0},
        ),
        ("matching", pairs(("a", 1), ("b", 2), ("", 3)), {"1\n2": 1, "1\n3": 0.5}),
    ],
)
def test_a_question_keeps_its_key(xml, kind, rest, key):
    assert xml(kind, rest).scores(*key) == list(key.values())


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("{:SA:=cat~%50%dog#Near~*#No} {3:NM:=3,142:0,001}", {"Cat\n3.141": 1, "dog\n3": 0.125}),
        ("{1:SHORTANSWER_C:=None}", {"None": 1, "none": 0}),
        (r"{1:SA:=a &lt; b~=\#1\}~=&#35;2}", {"a < b": 1, "#1}": 1, "#2": 1}),
        ("{1:MCVS:a~%100%b~%50%c}", {"a": 0, "b": 1, "c": 0.5}),
        ("{1:MULTICHOICE:~a~=b}", {"a": 0, "b": 1}),
        ("{1:MULTIRESPONSE:=a~=b~c~d~e}", {"a,b": 1, "a": 0.5, "a,b,c": 0.5}),
        ("{1:MRH:%75%a~%25%b~%-25%c}", {"a": 0.75, "a,c": 0.5}),
        (r"{1:MC:=\(\frac{1}{2}\)~2}", {r"$\frac{1}{2}$": 1, "2": 0}),
        (r"<pre>def f():\n    return {1:SA:=0}</pre> \(x = {1:NM:=2}\)", {"0\n2": 1, "\n2": 0.5}),
    ],
)
def test_embedded_answers_keep_their_key(xml, text, key):
    assert xml("cloze", text=text).scores(*key) == list(key.values())


def test_missing_words_offer_the_words_of_their_group(xml):
    words = [("cat", 1), ("purrs", 2), ("dog", 1), ("barks", 2)]
    rest = "".join(
        f"<selectoption><text>{w}</text><group>{g}</group></selectoption>" for w, g in words
    )
    imported = xml("gapselect", rest, "A [[3]] [[4]].")
    assert imported.scores("dog\nbarks", "cat\nbarks") == [1, 0.5]
    assert [len(gap.question.options) for gap in imported.task.question.gaps] == [2, 2]


@pytest.mark.parametrize("kind, tag", [("gapselect", "selectoption"), ("ddwtos", "dragbox")])
@pytest.mark.parametrize(
    "value, shuffle", [("0", False), ("false", False), ("1", True), ("", True)]
)
def test_missing_words_are_shuffled_only_if_they_were(xml, kind, tag, value, shuffle):
    words = "".join(f"<{tag}><text>{word}</text><group>1</group></{tag}>" for word in "ab")
    question = xml(kind, f"<shuffleanswers>{value}</shuffleanswers>{words}", "[[2]]").task.question
    assert [options.shuffle for options in question.option_lists()] == [shuffle]


def units(**multipliers):
    row = "<unit><multiplier>{1}</multiplier><unit_name>{0}</unit_name></unit>"
    return f"<units>{''.join(row.format(*unit) for unit in multipliers.items())}</units>"


def test_the_learner_is_told_the_unit_and_the_author_which_were_left_out(xml, sandbox):
    imported = xml("numerical", answers((100, 5)) + units(cm=100, m="1.0", km=0.001))
    assert imported.task.statement[""].split() == ["Which?", "[m]"]
    assert imported.scores("5", "500") == [1, 0]
    assert not imported.task.question.grade("500 cm", sandbox).counts
    [note] = imported.report.notes
    assert "a number in m;" in note.reason and note.reason.endswith("left out: cm, km")
    assert xml("numerical", answers((100, 5)) + units(m=1)).report.notes == []


@pytest.mark.parametrize(
    ("kind", "rest", "text", "reason"),
    [
        ("numerical", answers((100, 5)) + units(cm=100), "", "multiplier 1"),
        ("calculated", "", "", '"calculated" are not supported'),
        ("cloze", "", "no gaps", "no gap"),
        ("cloze", "", "{1:SA:=a} {1:REGEXP:=b}", "gap 2: the type REGEXP"),
        ("cloze", "", "{1:SA:=a} {1:shortanswer:=b}", "not a gap as Moodle spells it"),
        ("cloze", "", "{1:SA:=a", "no closing brace"),
        ("truefalse", answers((0, "true"), (0, "false")), "", "exactly one"),
        ("multichoice", answers(("lots", "a")), "", "not a number"),
        ("matching", "", "", "pair"),
        ("essay", "", "<b>" * 6000, "tags"),
        (
            "numerical",
            answers((100, 5)) + "<units><unit><unit_name>m</unit_name></unit></units>"
            "<unitgradingtype>1</unitgradingtype>",
            "",
            "unit",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_keep_its_key_is_reported(xml, kind, rest, text, reason):
    [(line, why)] = xml(kind, rest, text).skipped
    assert line == 2
    assert reason in why


def test_images_become_files_whatever_they_are_called(bank, tmp_path):
    data = base64.encodebytes(PNG).decode()
    imported = bank(
        f"""<quiz><question type="essay"><name><text>../../x</text></name>
        <questiontext format="html"><text><![CDATA[<img src="@@PLUGINFILE@@/../../a%20b.PNG?1">
        <img src="data:image/png;base64,{data}"><img src="@@PLUGINFILE@@/gone.png">]]></text>
        <file name="../../a b.PNG" path="/" encoding="base64">{data}</file>
        <file name="solution.py" path="/" encoding="base64">{data}</file>
        </questiontext></question></quiz>""",
        name="../..",
    )
    [image] = tmp_path.rglob("*.png")
    assert image.read_bytes() == PNG
    assert imported.task.statement[""].count(f'src="{image.name}"') == 2
    assert {file.name for file in image.parent.iterdir()} == {image.name, "task.md", "task.toml"}
    assert image.parent.parent.parent == tmp_path / "course"
    assert [note.reason for note in imported.report.notes] == [
        "the image gone.png is not in the file"
    ]


def test_an_essay_keeps_its_guide_and_hints_are_kept(xml):
    rest = """<graderinfo><text>Names both</text></graderinfo><hint><text>Think</text></hint>
        <responsetemplate><text><![CDATA[<p>a)</p><p>b)</p>]]></text></responsetemplate>"""
    task = xml("essay", rest).task
    assert (task.question.guide, task.question.outline) == ({"": "Names both"}, {"": "a)\nb)"})
    assert task.hints == ({"": "Think"},)


def test_a_name_that_gives_the_answer_away_is_not_the_title(xml):
    task = xml(
        "shortanswer", "<name><text>Capital: Paris</text></name>" + answers((100, "Paris"))
    ).task
    assert "paris" not in f"{task.id} {task.title}".lower()


def test_lines_are_right_far_down_a_file(bank):
    source = "\n\n<?xml version='1.0'?><quiz>" + "\n" * 70_000 + '<question type="x"/></quiz>'
    assert bank(source.encode()).skipped[0][0] == 70_003


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', "entities"),
        ("<quiz>\n<question>\n</quiz>", "line 3: this is not well-formed"),
        ("<quiz>" + "<a>" * 1000, "nested"),
        ("<?xml version='1.0'?><html/>", "<quiz>"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml_is_refused_whole(bank, source, cause):
    with pytest.raises(BankError, match=cause):
        bank(source)
