"""The commands of docs/operations.md that need PostgreSQL and Redis."""

import pytest

from tests.manual import Terminal, blocks, write

pytestmark = pytest.mark.cluster


def test_a_class_can_be_moved_and_served_as_the_manual_shows(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    serving, moving = (block for block in blocks("operations") if "db.example.org" in block.text)
    places = {
        "postgresql://kreide:PASSWORD@db.example.org/kreide": cluster.database,
        "postgresql://kreide@db.example.org/kreide": cluster.database,
        "redis://:PASSWORD@db.example.org:6379/0": cluster.broker.url,
        "/srv/course": "course",
        "/var/lib/kreide": "data",
    }
    with Terminal(monkeypatch, places) as terminal:
        write("class.csv", "Ada King")
        terminal.type("kreide new course course")
        terminal.type("kreide roster class.csv")
        terminal.follow([moving, serving])
        assert "Ada King" in terminal.type("kreide export")
