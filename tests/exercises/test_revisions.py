import pytest

from exercises.loader import load_course
from exercises.revisions import revise, snapshot

FILES = {
    "a/lesson.md": "# A\n",
    "a/t/task.toml": 'kind = "code"\nfiles = ["../../n.txt"]\n[[check]]\ncalls = ["n"]',
    "a/t/solution.py": "n = open('n.txt').read()\n",
    "a/u/task.toml": 'kind = "number"\nanswer = 1',
    "b/lesson.md": "# B\n",
    "n.txt": "1",
}


@pytest.fixture
def edit(write, sandbox):
    def edit(files):
        old = load_course(write(FILES))
        before = snapshot(old.folder)
        return old, *revise(old, before ^ snapshot(write(files)), sandbox)

    return edit


def test_only_what_was_edited_is_replaced(edit, sandbox):
    old, new, errors = edit({"a/u/task.toml": 'kind = "number"\nanswer = 22'})
    assert errors == []
    assert new.tasks["a/u"].question.grade("22", sandbox).passed
    assert new.tasks["a/t"] is old.tasks["a/t"]
    assert new.lessons["b"] is old.lessons["b"]


def test_a_shared_data_file_is_read_again(edit, sandbox):
    _, new, _ = edit({"n.txt": "22"})
    assert new.tasks["a/t"].question.grade("n = '22'", sandbox).passed


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [
        ("a/u/task.toml", 'kind = "number"\nanswer = one', 2),
        ("a/t/solution.py", "n = 1\nn = m\n", 2),
        ("a/t/task.toml", 'kind = "code"\npackages = ["pandsa"]\ncheck = {calls = "1"}', 2),
        ("b/lesson.md", "# B\n```python\n1 / 0\n```", 3),
    ],
)
def test_a_broken_edit_keeps_the_old_course(edit, file, text, line):
    old, new, [error] = edit({file: text})
    assert new is old
    assert (error.file, error.line) == (old.folder / file, line)
