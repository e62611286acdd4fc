"""A check: some calls or some inputs, and the rule by which two programs agree on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from graders.compare.printed import Leeway, difference, loose_difference, template
from graders.compare.values import agree
from graders.programs.prompts import as_if_printed, without_prompts, words
from graders.runtimes.python.limits import largest_number
from graders.sandbox.replies import Error, Outcome
from graders.text import Text


@dataclass(frozen=True, eq=False)
class Check:
    calls: tuple[str, ...] = ()
    stdin: tuple[str, ...] = ()  # the whole program is run on each, and its output compared
    title: Text = field(default_factory=dict)
    points: float = 1
    hidden: bool = False
    tolerance: float | None = None
    any_sequence: bool = False
    loose: bool = False  # forgives spacing, letter case and extra lines that contradict nothing
    exact: bool = False  # printed numbers must be spelt alike too: 2.5 is not 2.50
    synonyms: tuple[tuple[str, ...], ...] = ()
    # By language, the solution's printed words and theirs. Either passes.
    translate: dict[str, dict[str, str]] = field(default_factory=dict)
    continues: bool = False  # it is the hidden rest of the check before, and shares its verdict
    # These are found from the solution's results, not set by the author.
    scale: float = 1
    printed: frozenset[str] = frozenset()  # words that are output and no prompt
    raised: frozenset[str] = frozenset()  # each means something else, so none passes for another

    @property
    def inputs(self) -> tuple[str, ...]:
        return (*self.calls, *self.stdin)

    def on(self, texts: Iterable[str], as_calls: bool = True) -> "Check":
        """A hidden check of other calls or inputs, compared in the same manner."""
        calls, stdin = (tuple(texts), ()) if as_calls else ((), tuple(texts))
        return replace(self, calls=calls, stdin=stdin, hidden=True, continues=False)

    @cached_property
    def largest_number(self) -> float:
        return largest_number(self.calls)

    def accepts(self, expected: Outcome, actual: Outcome) -> bool:
        if expected.error or actual.error:
            ours, theirs = expected.error, actual.error
            if not (ours and theirs and ours.type in self.counts_as(theirs)):
                return False
        elif not agree(expected.value, actual.value, self.tolerance, self.any_sequence, self.scale):
            return False
        return not is_judged_by_output(expected) or not self.wrong_output(expected, actual)

    def counts_as(self, error: Error) -> list[str]:
        return [error.type] if error.type in self.raised else [error.type, *error.base.split()]

    def wrong_output(self, expected: Outcome, actual: Outcome) -> tuple[str, str] | None:
        compare = loose_difference if self.loose else difference
        wanted = self.printed | words(expected.output) if actual.parts else self.printed
        found = compare(expected.output, without_prompts(actual, wanted), self.leeway)
        if found and actual.prompts:
            said = without_prompts(as_if_printed(actual, wanted), wanted)
            return compare(expected.output, said, self.leeway) and found
        return found

    @cached_property
    def leeway(self) -> Leeway:
        groups = [tuple(forms) for forms in self.synonyms]
        for wording in self.translate.values():
            for pair in wording.items():
                related = [forms for forms in groups if set(forms) & set(pair)]
                groups = [forms for forms in groups if forms not in related] + [sum(related, pair)]
        return Leeway(self.loose, self.loose, tuple(groups), self.tolerance, exact=self.exact)

    def translations(self, printed: str) -> Text:
        """Some of the solution's output, in each language that there are words for."""
        tokens = template(printed, replace(self.leeway, spacing=False)).tokens
        return {
            language: "".join(wording.get(token, token) for token in tokens)
            for language, wording in self.translate.items()
        }


def positions(checks: Iterable[Check]) -> list[int]:
    """Each one's place among the checks as the author wrote them, from 1."""
    return list(accumulate(int(not check.continues) for check in checks))


def last_with(checks: Sequence[Check], calls: bool) -> Check:
    """The last check of calls, or of inputs. Generated checks copy its settings."""
    return next((check for check in reversed(checks) if bool(check.calls) == calls), Check())


def is_judged_by_output(expected: Outcome) -> bool:
    """Output is compared only where the solution returns None. Elsewhere it is ignored."""
    return expected.value is None and bool(expected.output)
