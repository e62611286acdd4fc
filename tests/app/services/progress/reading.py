"""Answers to the example tasks, and what pages say."""

import html
import re

from tests.app.term import EXAMPLES

LIVE, GRID = "/teach/classes/1/live", "/teach/classes/1"
RIGHT = (EXAMPLES / "code/solution.py").read_text(encoding="utf-8")
ROUNDED_DOWN = RIGHT.replace(" / ", " // ")
UNNAMED = RIGHT.replace(" / ", " + ")


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def items(reply, opening, closing="</li>"):
    """The words of each element that starts like this."""
    assert reply.status_code == 200
    return [words(each) for each in re.findall(f"{opening}.*?{closing}", reply.text, re.DOTALL)]


def options(term, right):
    choice = term.school.course.tasks["means/choice"].question
    return [option for option in choice.options if option.right == right]
