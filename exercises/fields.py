"""{{ fields }} in a lesson's prose, which insert values that the listings have computed."""

import re
from collections.abc import Callable

CODE = r"(?<!`)(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)"
MATHS = r"\$\$.+?\$\$|(?<![\\\d])\$(?!\s)[^$\n]+(?<!\s)\$(?!\d)"
FIELD = r"\{\{(?P<field>[^\n]{1,500}?)\}\}"
# Double braces are everyday LaTeX, so in maths a field needs its spaces.
FIELD_IN_MATHS = r"\{\{ (?P<field>[^\n]{1,500}?) \}\}"
PIECES = re.compile(f"{CODE}|(?P<maths>{MATHS})|{FIELD}", re.DOTALL)


def as_python(field: str) -> str:
    """The expression that gives a field's text."""
    return f'f"""{{ {field}}}"""'


def fill(prose: str, language: str, value_of: Callable[[str, int], str]) -> str:
    """Replace each field by `value_of(its text, its offset)`. Code is left as it is."""

    def written(field: re.Match[str], offset: int = 0) -> str:
        value = value_of(field["field"].strip(), offset + field.start())
        if language != "de":
            return value
        return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: "," if mark[0] == "." else ".", value)

    def replace(piece: re.Match[str]) -> str:
        if piece["maths"]:
            # Braces keep LaTeX from putting a space after a decimal comma.
            return re.sub(
                FIELD_IN_MATHS,
                lambda field: written(field, piece.start()).replace(",", "{,}").replace("%", r"\%"),
                piece[0],
            )
        return written(piece) if piece["field"] else piece[0]

    return PIECES.sub(replace, prose)
