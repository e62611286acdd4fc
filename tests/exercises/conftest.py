from textwrap import dedent

import pytest


@pytest.fixture
def write(tmp_path):
    """Writes files into a course, and gives its folder."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / "course" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            path.write_bytes(dedent(content).lstrip("\n").encode() if is_text else content)
        return tmp_path / "course"

    return write
