import subprocess
import sys

import pytest

from exercises.errors import CourseError
from exercises.folder import find_image
from exercises.loader import load_course, load_task, read_course

CODE = 'kind = "code"\n\n[[check]]\ncalls = ["double(2)"]\n'
SOLUTION = "def double(x):\n    return 2 * x\n"
NUMBER = 'kind = "number"\nanswer = 1\n'
SOUND = {"a/lesson.md": "# A\n", "a/t/task.toml": CODE, "a/t/solution.py": SOLUTION}
OPTIONS = 'kind = "choice"\n[[option]]\ntext = "a"\n[[option]]\ntext = "b"\n'


def test_two_files_are_a_whole_task(write, sandbox):
    task = load_task(write({"task.toml": CODE, "solution.py": SOLUTION}))
    assert task.question.grade("def double(n): return n + n", sandbox).passed
    assert not task.question.grade("def double(n): return n", sandbox).passed


def test_loading_a_task_imports_nothing_that_renders(write):
    script = (
        "import sys, pathlib, exercises.loader as loader;"
        "loader.load_task(pathlib.Path(sys.argv[1]));"
        "print({'markdown_it', 'pygments', 'nh3'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, write(SOUND) / "a/t"]
    assert subprocess.check_output(command, text=True).strip() == "set()"


def test_loading_runs_no_code(write, tmp_path):
    trace = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    names = ["solution.py", "inputs.py", "mistakes/m.py"]
    lesson = {"a/lesson.md": f"```python\n{trace}```\n"}
    load_course(write(SOUND | lesson | {f"a/t/{name}": trace for name in names}))
    assert not (tmp_path / "ran").exists()


def test_tasks_stand_where_they_are_placed_or_else_at_the_end(write):
    text = "# A\n::task z\n## One\n```\n## no heading\n::task x\n```\n## Two\n::task y\n"
    course = load_course(write({"a/lesson.md": text} | {f"a/{n}/task.toml": NUMBER for n in "xyz"}))
    sections = [[task.id for task in section] for section in course.lessons["a"].sections]
    assert sections == [["a/z"], [], ["a/y", "a/x"]]


def test_lessons_that_the_order_leaves_out_follow(write):
    files = {f"{name}/lesson.md": "# Title" for name in "abc"}
    course = load_course(write(files | {"course.toml": 'lessons = ["c"]'}))
    assert list(course.lessons) == ["c", "a", "b"]


@pytest.mark.parametrize(
    ("file", "content", "line", "cause"),
    [
        ("a/t/task.toml", CODE + "hiden = true\n", 5, 'did you mean "hidden"'),
        ("a/t/task.toml", CODE + "time_limit = 1\n", 5, "belongs above the first [[check]]"),
        ("a/t/task.toml", CODE + "\n[[check]]\ncall = [\n'f()',\n]\n", 7, 'did you mean "calls"'),
        ("a/t/task.toml", CODE + "\n[[check]]\npoints = 2\n", 6, "either calls or stdin"),
        ("a/t/task.toml", CODE + "points = 'many'\n", 5, "points: Input should be a valid number"),
        ("a/t/task.toml", CODE + "title = {fr = 'x'}\n", 5, "the languages are en and de"),
        ("a/t/task.toml", CODE.replace("(2)", "(2"), 4, "not valid Python"),
        ("a/t/task.toml", CODE + "points =\n", 5, "not valid TOML"),
        ("a/t/task.toml", "\n".join(["", "# x", 'kind = "cod"']), 2, 'did you mean "code"'),
        ("a/t/task.toml", "", 1, '"kind" is missing'),
        ("a/t/task.toml", 'kind = "code"', 1, '"check" is missing'),
        ("a/t/task.toml", OPTIONS, 1, "no [[option]] has right = true"),
        ("a/t/task.toml", NUMBER + "up_to = 2\n", 1, "give answer and tolerance, or"),
        ("a/t/task.toml", 'kind = "number"\nabove = 2\nup_to = 2', 1, "no number lies between"),
        ("a/t/task.toml", "a = " + "[" * 5000, 1, "not valid TOML"),
        ("a/t/solution.py", "x = 1\ndef f(:\n", 2, "not valid Python"),
        ("a/lesson.md", "# A\n\n::task tt\n", 3, 'did you mean "t"'),
        ("a/lesson.md", "# A\n::task t\n::task t\n", 3, "placed twice"),
        ("a/lesson.md", "# A\n::taks t\n", 2, 'did you mean "::task"'),
        ("a/lesson.md", "# A\n```python\nx = 1\n", 2, "never closed"),
        ("a/lesson.md", "# A\n```python\nx = 1\nx x\n```", 4, "not valid Python"),
        ("a/lesson.md", "```python hiden\n```", 1, 'did you mean "hidden"'),
        ("t/task.toml", NUMBER, 1, "belongs in a lesson's folder"),
        ("course.toml", '# order\nlessons = ["b"]', 2, 'unknown lesson "b"'),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_fault_is_given_with_file_line_and_cause(write, file, content, line, cause):
    folder = write(SOUND | {file: content})
    with pytest.raises(CourseError) as raised:
        load_course(folder)
    assert (raised.value.file, raised.value.line) == (folder / file, line)
    assert cause in raised.value.cause


def test_every_broken_task_is_reported_and_the_rest_is_read(write):
    course, errors = read_course(write(SOUND | {"a/u/solution.py": "", "a/v/task.toml": CODE}))
    assert list(course.tasks) == ["a/t"]
    assert [error.file.name for error in errors] == ["task.toml", "solution.py"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_load_as_windows_saves_them(write, encoding):
    files = SOUND | {
        "a/lesson.md": "# Größe\n::task t\n",
        "a/t/task.toml": f'title = "Maß"\n{CODE}',
    }
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()}
    course = load_course(write(saved))
    assert course.lessons["a"].title == {"": "Größe"}
    assert course.tasks["a/t"].title == {"": "Maß"}


@pytest.mark.parametrize("name", ["a/t/task.md", "a/t/mistakes", "a/u", "a/lesson.de.md", "b"])
def test_no_link_leads_out_of_the_course(write, tmp_path, name):
    outside = tmp_path / "outside"
    outside.mkdir()
    for file in ("lesson.md", "task.toml"):
        (outside / file).write_text(NUMBER, encoding="utf-8")
    folder = write(SOUND)
    (folder / name).symlink_to(outside / "lesson.md" if name.endswith(".md") else outside)
    with pytest.raises(CourseError, match="leads out of the course"):
        load_course(folder)


def test_data_files_may_be_shared_within_the_course_only(write):
    folder = write(SOUND | {"a/data.csv": "1", "../secret.csv": "2"})
    write({"a/t/task.toml": 'files = ["../data.csv"]\n' + CODE})
    assert load_task(folder / "a/t").question.surroundings.files == {"data.csv": b"1"}
    write({"a/t/task.toml": 'files = ["../../../secret.csv"]\n' + CODE})
    with pytest.raises(CourseError, match="leads out of the course"):
        load_task(folder / "a/t")


def test_only_images_of_the_course_can_be_served(write):
    folder = write(SOUND | {"a/t/plot.PNG": b"x", "../outside.png": b"x"})
    (folder / "a/key.png").symlink_to(folder / "a/t/solution.py")
    assert find_image(folder, "a/t/plot.PNG") == folder / "a/t/plot.PNG"
    for name in ["a/t/solution.py", "a/key.png", "../outside.png", "a/none.png", "a\0.png", "a"]:
        assert find_image(folder, name) is None


def test_mistakes_are_explained_by_their_docstrings(write):
    both = '"""\nen: Too big\n\nSee $\\frac{1}{2}$.\n\nde: Zu groß\n\nSiehe oben.\n"""\n\nx = 1\n'
    files = {"big.py": both, "big.2.py": "x = 2", "no-words.py": "x = 3", "terse.py": '"""Odd."""'}
    folder = write(SOUND | {f"a/t/mistakes/{name}": text for name, text in files.items()})
    big, other, wordless, terse = load_task(folder / "a/t").question.mistakes
    assert (big.source, other.source, other.mistake) == ("x = 1\n", "x = 2", big.mistake)
    assert big.mistake.title == {"en": "Too big", "de": "Zu groß"}
    assert big.mistake.explanation == {"en": "See $\\frac{1}{2}$.", "de": "Siehe oben."}
    assert (wordless.mistake.name, wordless.mistake.title) == ("no-words", {"": "No words"})
    assert terse.mistake.explanation == {"": "Odd."}


def test_the_edge_of_a_tolerance_is_right(write, sandbox):
    task = load_task(write({"task.toml": 'kind = "number"\nanswer = 0.7\ntolerance = 0.1'}))
    passed = [task.question.grade(answer, sandbox).passed for answer in ("0.6", "0.8", "0.81")]
    assert passed == [True, True, False]


def test_the_version_changes_with_the_files_only(write):
    folder = write(SOUND) / "a/t"
    first = load_task(folder).version
    assert load_course(write(SOUND)).tasks["a/t"].version == first
    write({"a/t/solution.py": SOLUTION.replace("2", "3")})
    assert load_task(folder).version != first


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_the_version_is_the_same_with_either_line_end(tmp_path, end):
    files = {
        "task.toml": b'kind = "code"\nfiles = ["a.csv", "b.bin"]\n[[check]]\ncalls = ["f()"]\n',
        "solution.py": b"def f():\n    return 1\n",
        "a.csv": b"x\n1\n",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data.replace(b"\n", end))
    (tmp_path / "b.bin").write_bytes(b"\0\r\n")
    # Stored attempts name their task's version, so its value must never drift.
    assert load_task(tmp_path).version == "0c0b619d7c9cb1c0"
    (tmp_path / "b.bin").write_bytes(b"\0\n")
    assert load_task(tmp_path).version != "0c0b619d7c9cb1c0"


def test_a_non_breaking_space_is_named_as_it_cannot_be_seen(tmp_path):
    (tmp_path / "task.toml").write_text('kind =\xa0"essay"', encoding="utf-8")
    with pytest.raises(CourseError, match="non-breaking space"):
        load_task(tmp_path)
