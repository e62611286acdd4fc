"""Composing letters takes time in proportion to the text, whatever is in it."""

import sys
import unicodedata

from graders.compare.letters import composed


def test_letters_around_a_pile_of_marks_are_composed():
    pile = "\u0301\u0323" * 50_000
    assert composed(f"a\u0308 a{pile} o\u0308") == f"ä a{pile} ö"


def test_no_mark_that_would_need_sorting_escapes():
    chars = map(chr, range(sys.maxunicode + 1))
    marks = [char for char in chars if unicodedata.combining(unicodedata.normalize("NFD", char)[0])]
    pile = "".join(reversed(marks))
    assert len(marks) > 900 and composed(pile) == pile
