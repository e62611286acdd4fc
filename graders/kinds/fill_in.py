"""Fill in the blank: the completed listing is run, so anything equivalent passes."""

from dataclasses import dataclass

from graders.compare.typed import straighten
from graders.kinds.code import Code
from graders.messages import say
from graders.sandbox.backend import Sandbox
from graders.verdict import Verdict

BLANK = "____"


def complete(listing: str, text: str) -> str:
    return listing.replace(BLANK, text.strip(), 1)


@dataclass(frozen=True, eq=False)
class FillIn:
    listing: str
    code: Code  # its solution and mistakes are completed listings

    guessable = False

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        before, _, after = self.listing.partition(BLANK)
        return self.code.solution.removeprefix(before).removesuffix(after)

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        text = straighten(answer)
        if len(text.splitlines()) != 1:
            return Verdict.unreadable(say("one-line"))
        return self.code.grade(complete(self.listing, text), sandbox)
