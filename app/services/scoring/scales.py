"""Turning a share of the points into a grade."""

import re

from flask_babel import gettext as _

from app.errors import RefusalError

# Each grade with the percentage that it needs, as in the upper years of German schools.
BUILT_IN = {
    "1-6": "1=85, 2=70, 3=55, 4=40, 5=20, 6=0",
    "0-15": "15=95, 14=90, 13=85, 12=80, 11=75, 10=70, 9=65, 8=60, 7=55, 6=50, 5=45, 4=40,"
    " 3=33, 2=27, 1=20, 0=0",
}
MAX_LENGTH = 2000
# A comma that stands between digits is a decimal one, unless another step follows it at once.
STEP = re.compile(
    r"[\s,;]*([^=:;\n]+?)\s*[=:]\s*(\d+(?:[.,]\d+(?![\d.+-]*\s*[=:]))?)\s*%?(?=[\s,;]|$)"
)

Scale = list[tuple[float, str]]  # best first


def parse(typed: str) -> Scale:
    """The name of a built-in scale, or steps such as "A=90, B=80, F=0"."""
    text = BUILT_IN.get(typed.strip().replace("–", "-"), typed).rstrip(" \t\r\n,;")
    if len(text) > MAX_LENGTH:
        raise RefusalError(_("A scale can have at most %(limit)d characters.", limit=MAX_LENGTH))
    scale, at = [], 0
    while step := STEP.match(text, at):
        scale.append((float(step[2].replace(",", ".")), step[1]))
        at = step.end()
    if at < len(text) or not scale:
        message = _("Write each grade with the percentage that it needs, as in A=90, B=80, F=0.")
        raise RefusalError(message)
    thresholds = [threshold for threshold, _grade in scale]
    if min(thresholds) != 0 or max(thresholds) > 100 or len(set(thresholds)) < len(scale):
        message = _("A scale's percentages must differ, lie between 0 and 100, and include 0.")
        raise RefusalError(message)
    return sorted(scale, reverse=True)


def grade(scale: Scale, share: float) -> str:
    percentage = round(share * 100, 6)  # without the noise of floats
    return next(name for threshold, name in scale if percentage >= threshold)
