"""The files in `writes` are compared like output."""

import pytest

from graders.programs.checks import Check

PROGRAM = "with open('out.txt', 'w') as f:\n    f.write('sum 2.5\\nend\\n')"
LOG = "def log(text):\n    with open('out.txt', 'a') as f:\n        return f.write(text + '\\n')\n"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("open('./out.txt', 'wb').write(b'sum 2.50\\r\\nend'); print('Saved.')", ""),
        ("f = open('out.txt', 'w')\nf.write('sum 2.5\\nend')", ""),
        ("import pathlib; pathlib.Path('out.txt').write_text('sum 2.5\\nend')", ""),
        ("pass", "does not write the file out.txt"),
        ("print('sum 2.5\\nend')", "does not write the file out.txt"),
        ("open('out.txt', 'w')", "out.txt differs"),
        ("open('out.txt', 'w').write('sum 3\\nend')", "Expected: sum 2.5\nYours: sum 3"),
        (f"{PROGRAM}\n    f.write('more')", "Yours: more"),
    ],
)
def test_a_program_must_write_what_the_solution_does(task, answer, words):
    verdict = task(PROGRAM, Check(stdin=("",)), writes=("out.txt",))(answer)
    assert verdict.passed == (not words) and words in verdict.checks[0].describe("en")


def test_so_must_a_function_whatever_it_returns_and_whatever_its_own_test_wrote(task):
    grade = task(LOG, Check(("log('a')", "log('bc')")), writes=("out.txt",))
    assert grade(f"{LOG}log('just trying')").passed
    assert not grade("def log(text): return len(text) + 1").passed
    assert not grade(LOG.replace("'a'", "'w'")).passed


def test_a_file_fails_only_the_calls_that_write_it(task):
    grade = task(f"{LOG}def one(): return 1", "log('a')", "one()", writes=("out.txt",))
    wrong = LOG.replace("text +", "'x' +") + "def one(): return 1"
    assert [check.passed for check in grade(wrong).checks] == [False, True]


def test_a_file_that_should_stay_as_it_is_must(task):
    given = {"files": {"out.txt": b"1\n"}, "writes": ("out.txt",)}
    grade = task("def f(): pass", "f()", **given)
    assert grade("def f(): open('out.txt', 'w').write('1')").passed
    assert not grade("def f(): open('out.txt', 'w')").passed


def test_a_call_can_read_what_the_program_wrote(task):
    grade = task(PROGRAM, "open('out.txt').read()", writes=("out.txt",))
    assert grade(PROGRAM).passed and not grade("pass").passed


def test_a_check_can_leave_the_format_to_the_learner(task):
    def pair(write):
        load = "def load(): return int(open('n').read(), 0)"
        return f"def save(n): open('n', 'w').write({write}(n))\n{load}"

    check = Check(("save(17); load()",), compare_files=False)
    assert task(pair("str"), check, writes=("n",))(pair("hex")).passed


@pytest.mark.parametrize(
    "way",
    [
        "f = open('o', 'r+'); f.readlines(); f.seek(0); f.writelines(['a\\n']); f.truncate()",
        "open('o', 'r+').truncate(2)",
        "f = open('o', 'wb'); f.flush(); f.writelines([b'a'])",
        "import os; os.remove('o'); open('o', 'x').write('a')",
        "import pathlib; pathlib.Path('o').unlink(); open('o', 'a').write('a')",
    ],
)
def test_every_way_to_change_a_file_counts_on_both_sides(task, way):
    given, plain = {"files": {"o": b"a\nb\n"}, "writes": ("o",)}, "open('o', 'w').write('a')"
    assert task(plain, Check(stdin=("",)), **given)(way).passed
    grade = task(way, Check(stdin=("",)), **given)
    assert grade(plain).passed and not grade("pass").passed
