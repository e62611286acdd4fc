import pytest

from exercises.markup import to_html

KEYS = {
    "Q {=a ~b ~%50%c ~%-25%d}": {"a": 1, "b": 0, "c": 0.5, "d": 0},
    "Q {~a ~=b ~c}": {"a": 0, "b": 1},
    "Q {~=a ~b}": {"a": 1, "b": 0},
    "Q {\n~a\n~= b\n~c\n}": {"a": 0, "b": 1},
    "Q {\n~ a ~ b\n= c}": {"a": 0, "c": 1},
    "Q {~a~b=c}": {"b": 0, "c": 1},
    "Q {~a ~b = c}": {"b": 0, "c": 1},
    "Q {=a =b ~c}": {"a": 1, "b": 1, "c": 0},
    "Q {=a =%50%b ~c}": {"a": 1, "b": 0.5},
    "Q {~%50%a ~%50%b ~%-100%c}": {"a\nb": 1, "a": 0.5, "a\nb\nc": 0},
    "Q {~%33,333%a ~%33,333%b ~%33,333%c ~%-50%d}": {"a\nb\nc": 1, "a\nb\nd": 0.167},
    "Q {\n=x == 1#since x = 1\n~x = 1\n~x=2\n}": {"x == 1": 1, "x = 1": 0, "x=2": 0},
    "Q {\n=a\n\n~b\n\n}": {"a": 1, "b": 0},
    "Q\n\n{=a ~b}": {"a": 1, "b": 0},
    "Q {\n// ~%100%gone\n=a\n~b}": {"a": 1, "b": 0},
    "Q {T}": {"True": 1, "False": 0},
    "Q { false }": {"True": 0, "Falsch": 1},
    "Q {=Paris =%50%Lyon}": {" paris": 1, "LYON": 0.5, "Nice": 0},
    "Q {Paris}": {"Paris": 1},
    "Q {=%0%not * =*yes*}": {"oh yes!": 1, "not yes": 0},
    r"Q {=a\*b}": {"a*b": 1, "axb": 0},
    r"Q {=\{1\: 2\} =a\=b =\\n}": {"{1: 2}": 1, "a=b": 1, r"\n": 1},
    "Q {=p->next}": {"p->next": 1},
    "Q {#0.7:0.1}": {"0.8": 1, "0.6": 1, "0.81": 0},
    "Q {#3,142:0,001}": {"3.143": 1, "3142": 0},
    "Q {#-1,5..2,5}": {"-1.5": 1, "2,5": 1, "2.6": 0},
    "Q {#6.02e23:1e21}": {"6.025e23": 1, "6e23": 0},
    "Q {#=1822:0 =%50%1822:2 =1900}": {"1822": 1, "1824": 0.5, "1825": 0, "1900": 1},
    "Q {#\n=5:1#yes\n~#no\n}": {"6": 1, "7": 0},
    "Q {=a -> 1 =b -> 2 =c -> 1 = -> 3}": {"1\n2\n1": 1, "1\n2\n3": 0.667, "2\n1": 0},
    r"Is \(\frac{1}{2}\) in d = {}? {=no ~yes}": {"no": 1, "yes": 0},
    "A {=cat} has {#4} {~arms =legs}.": {"cat\n4\nlegs": 1, "cat\n3\narms": 0.333},
    "A {1:SA:=cat} has\n{3:NM:=4}": {"cat\n4": 1, "cat\n5": 0.25},
}


@pytest.mark.parametrize("source", KEYS)
def test_a_question_keeps_its_key(bank, source):
    key = KEYS[source]
    assert bank(source).scores(*key) == list(key.values())


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Q {~a ~b}", "no answer is marked as right"),
        ("Q {=%50%a}", "full marks"),
        ("Q {=a ~b", "braces"),
        ("Q {#abc}", "not a number"),
        ("Q {#1,000}", "1.000 or 1000"),
        ("Q {~%150%a ~b}", "150"),
        ("Q {=a ~a ~b}", "twice"),
        ("Q {=a -> 1 =b}", "no ->"),
        ("Q {=x=1 ~x=2}", r"write \="),
        ("Q {=%0%* =a}", "own right answer"),
        ("Q {#=%50%5:2 =5}", "comes first"),
        ("Just some words", "asks nothing"),
    ],
)
def test_a_bad_question_is_reported_and_its_neighbours_are_imported(bank, source, reason):
    imported = bank(f"One {{T}}\n\n// two\n{source}\n\nThree {{F}}")
    [(line, why)] = imported.skipped
    assert (line, len(imported.tasks)) == (4, 2)
    assert reason in why


def test_feedback_stays_with_its_answer(bank):
    truth = bank("Q {FALSE#That was wrong#Well done####In general}")
    assert [truth.feedback(a) for a in ("True", "False")] == ["That was wrong", "Well done"]
    assert truth.task.explanation == {"": "In general"}
    assert bank("Q {=a#Yes ~b#No,\n      not b}").feedback("b") == "No,<br>\nnot b"
    assert bank("Q {#=5 ~#Count again}").feedback("-6") == "Count again"


def test_questions_are_found_without_empty_lines_between_them(bank):
    imported = bank("""
        $CATEGORY: $course$/top/Loops
        ::Same:: One {T}
        ::Same:: Two {~a ~b}
        $CATEGORY: Lists
        Three {=a ~b}
        // comment
        Four {#x}
        Five {F}
    """)
    assert [line for line, _ in imported.skipped] == [3, 7]
    assert [task.statement[""].strip() for task in imported.tasks] == ["One", "Three", "Five"]
    text = (imported.report.lesson / "lesson.md").read_text(encoding="utf-8")
    assert text.index("## Loops") < text.index("001") < text.index("## Lists")


def test_a_missing_word_leaves_a_blank(bank):
    assert to_html(bank("A {=cat} purrs.").task.statement[""]) == "<p>A _____ purrs.</p>\n"


@pytest.mark.parametrize(
    "text",
    [
        "What is printed?\nfor i in range(2):\n    x \\= i\n\n    print(x)",
        r"What is printed?\nfor i in range(2)\:\n    x \= i\n\n    print(x)",
        r"[html]<p>What is printed?</p><pre>for i in range(2)\:\n    x \= i\n\n    print(x)</pre>",
        "[markdown]What is printed?\n```\nfor i in range(2):\n    x = i\n\n    print(x)\n```",
    ],
)
def test_python_stays_indented(bank, text):
    statement = bank(f"::Loop::{text}\n{{=0 1}}").task.statement[""]
    assert (
        statement
        == "What is printed?\n\n```py\nfor i in range(2):\n    x = i\n\n    print(x)\n```\n"
    )


def test_tex_commands_that_begin_with_n_are_no_line_ends(bank):
    assert bank(r"Is \(a \neq b\)? {T}").task.statement[""].strip() == r"Is $a \neq b$?"


def test_a_large_embedded_image_is_not_counted_as_text(bank):
    task = bank(rf'[html]<img src\="data\:image/png;base64,{"AAAA" * 50_000}AA\=\="> {{T}}').task
    assert [image.stat().st_size for image in task.folder.glob("*.png")] == [150_001]


def test_spaces_that_do_not_break_are_spaces(bank):
    assert bank("Which? {\n\xa0=a\n\xa0~x = 1\n}").scores("a", "x = 1") == [1, 0]
