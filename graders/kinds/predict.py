"""Predict the output: the key comes from running the listing, with the learner's own numbers."""

import re
from dataclasses import dataclass
from functools import cached_property

from graders.compare.printed import Leeway, Template, lines_of, template
from graders.compare.typed import straighten
from graders.messages import say
from graders.once import once
from graders.programs.inputs import run_script
from graders.programs.mistakes import WrongAnswer
from graders.question import BrokenTaskError, Program, Question
from graders.runtimes.python.braces import writes_braces
from graders.runtimes.python.session import PLAIN, Session
from graders.runtimes.python.variants import initial_values, with_values
from graders.sandbox.backend import Sandbox
from graders.sandbox.replies import Outcome
from graders.sandbox.steps import Surroundings
from graders.verdict import CheckResult, Verdict, fingerprint

VARIANTS = 200  # learners share these, so that the cache stays small however many there are
DRAW = "import random\n{{k: repr(v) for k, v in variant(random.Random({seed})).items()}}"
ABOUT_CASE = re.compile(r"\b(?:upper|lower|title|capitalize|swapcase|casefold|chr)\b")


@dataclass(frozen=True, eq=False)
class Predict(Question):
    listing: str
    surroundings: Surroundings = PLAIN
    variants: str = ""  # the source of variants.py
    mistakes: tuple[WrongAnswer, ...] = ()  # the listing as it is often misread

    guessable = True

    def listing_for(self, sandbox: Sandbox, variant: int = 0) -> str:
        return self.vary(self.listing, sandbox, variant)

    def key(self, sandbox: Sandbox, variant: int = 0) -> str:
        outcome = self.run(sandbox, self.listing_for(sandbox, variant))
        if outcome.error or not outcome.output.strip():
            cause = outcome.error.traceback or outcome.error.type if outcome.error else "no output"
            raise BrokenTaskError(f"The listing fails in variant {variant}: {cause}")
        return outcome.output.rstrip()

    def grade(self, answer: str, sandbox: Sandbox, variant: int = 0) -> Verdict:
        typed = straighten(answer)
        if not typed:
            return Verdict.unreadable(say("empty"))
        if self.as_typed(self.key(sandbox, variant)).fits(typed):
            return Verdict(1.0, (CheckResult(say("answer"), True),))
        mistake = None
        for wrong in reversed(self.mistakes):
            misread = self.run(sandbox, self.vary(wrong.source, sandbox, variant))
            if self.as_typed(misread.output).fits(typed):
                mistake = wrong.mistake
        result = CheckResult(say("answer"), False, say("other-output"))
        return Verdict(0.0, (result,), mistake, fingerprint(re.findall(r"[\w.-]+", typed.lower())))

    def listing_program(self, sandbox: Sandbox, variant: int) -> Program:
        return Program(self.listing_for(sandbox, variant), self.surroundings)

    def wrong_answers(self, sandbox: Sandbox, variant: int = 0) -> list[str]:
        misread = (self.vary(wrong.source, sandbox, variant) for wrong in self.mistakes)
        return [*(self.run(sandbox, listing).output for listing in misread), "None"]

    def as_typed(self, output: str) -> Template:
        return template(straighten("\n".join(lines_of(output))), self.leeway)

    @cached_property
    def leeway(self) -> Leeway:
        return Leeway(
            spacing=True,
            case=not ABOUT_CASE.search(self.listing),
            synonyms=(("'", '"'),),
            whole_for_decimal=False,
            sets=not writes_braces(self.listing),
        )

    def vary(self, listing: str, sandbox: Sandbox, variant: int) -> str:
        if not (variant and self.variants):
            return listing
        return with_values(listing, self.values(sandbox, 1 + (variant - 1) % VARIANTS))

    @once
    def values(self, sandbox: Sandbox, seed: int) -> dict[str, str]:
        call = DRAW.format(seed=seed)
        values = dict(run_script("variants.py", self.variants, call, sandbox, self.surroundings))
        if unknown := values.keys() - initial_values(self.listing).keys():
            raise BrokenTaskError(f"variants.py sets {min(unknown)}, which the listing does not")
        return values

    @once
    def run(self, sandbox: Sandbox, listing: str) -> Outcome:
        with Session(sandbox, self.surroundings) as session:
            return session.run(listing)
