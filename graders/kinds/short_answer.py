"""A word or a phrase, which is looked up among the answers that the author knows of."""

import re
from dataclasses import dataclass, field

from graders.compare.letters import composed
from graders.compare.typed import STRAIGHT, straighten
from graders.messages import say
from graders.question import Question
from graders.sandbox.backend import Sandbox
from graders.text import Text
from graders.verdict import CheckResult, Verdict

WILDCARD = re.compile(r"(?<!\\)\*+")
TOKEN = re.compile(r"[^\W\d]+|\d+|\S")
QUOTED = re.compile(r"""(?<!\w)[fbr]?(["']).{,200}?\1(?!\w)""")


@dataclass(frozen=True)
class Phrase:
    pieces: tuple[str, ...]  # anything may stand between one piece and the next
    score: float = 1.0
    explanation: Text = field(default_factory=dict)


def with_quoted_spaces(text: str) -> str:
    """A space in quotes becomes a sign, since ' ' is not ''."""
    return QUOTED.sub(lambda quoted: quoted[0].replace(" ", "␣"), text)


def pieces_of(pattern: str) -> tuple[str, ...]:
    """A * stands for any text, and \\* for an asterisk."""
    return tuple(piece.replace(r"\*", "*") for piece in WILDCARD.split(pattern))


@dataclass(frozen=True, eq=False)
class ShortAnswer(Question):
    phrases: tuple[Phrase, ...]  # the first that fits decides
    match_case: bool = False

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        right = (phrase.pieces for phrase in self.phrases if phrase.score == 1)
        tries = [gap.join(pieces).strip() for pieces in right for gap in ("", "…")]
        return next((text for text in tries if self.grade(text, sandbox).passed), "")

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        typed = self.plain(answer).strip()
        if not typed:
            return Verdict.unreadable(say("empty"))
        quoted = self.plain(with_quoted_spaces(straighten(answer))).strip()
        phrase = next((each for each in self.phrases if self.fits(each, typed, quoted)), None)
        score, explanation = (phrase.score, phrase.explanation) if phrase else (0.0, {})
        check = CheckResult(say("answer"), score == 1, explanation)
        return Verdict(score, (check,), behaviour="" if check.passed else typed[:100])

    def plain(self, text: str) -> str:
        """Its words, numbers and signs with one space between them, and its outer spaces kept."""
        tokens = " ".join(TOKEN.findall(straighten(composed(text))))
        text = " " * text[:1].isspace() + tokens + " " * bool(tokens and text[-1].isspace())
        return text if self.match_case else text.lower()

    def fits(self, phrase: Phrase, typed: str, quoted: str) -> bool:
        """Match by searching from left to right, as a regular expression could take very long."""
        wanted = "\0".join(phrase.pieces).translate(STRAIGHT)
        if QUOTED.search(wanted):
            wanted, typed = with_quoted_spaces(wanted), quoted
        first, *rest = map(self.plain, wanted.split("\0"))
        if not rest:
            return typed == first.strip()
        position = len(first)
        for piece in rest[:-1]:
            if (found := typed.find(piece, position)) < 0:
                return False
            position = found + len(piece)
        return typed.startswith(first) and typed.endswith(rest[-1], position)
