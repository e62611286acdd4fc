"""A check: some calls or some inputs, and the rule by which two programs agree on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from graders.compare.loose import loose_difference
from graders.compare.printed import Difference, Leeway, difference, template
from graders.compare.values import agree, in_order
from graders.programs.prompts import as_if_printed, without_prompts, words
from graders.runtimes.python.limits import largest_number
from graders.sandbox.replies import Error, Outcome, Value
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
    any_order: bool = False  # of the result's items, and of printed or written lines
    compare_message: bool = False  # of an exception
    compare_files: bool = True
    loose: bool = False  # forgives spacing, letter case and extra lines that contradict nothing
    exact: bool = False  # printed numbers must be spelt alike too: 2.5 is not 2.50
    synonyms: tuple[tuple[str, ...], ...] = ()
    # By language, the solution's printed words and theirs. Either passes.
    translate: dict[str, dict[str, str]] = field(default_factory=dict)
    continues: bool = False  # it is the hidden rest of the check before, and shares its verdict
    # These are found from the solution's results, not set by the author.
    scale: float = 1
    sets: bool = True  # braces in the output are those of sets, not the solution's own text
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
        if not self.has_same_result(expected, actual) or self.wrong_file(expected, actual):
            return False
        return not is_judged_by_output(expected) or not self.wrong_output(expected, actual)

    def has_same_result(self, expected: Outcome, actual: Outcome) -> bool:
        """The same value, or the same exception."""
        ours, theirs = expected.error, actual.error
        if ours and theirs:
            return ours.type in self.counts_as(theirs) and not self.wrong_message(ours, theirs)
        if ours or theirs:
            return False
        if self.any_order:
            return self.agree(in_order(expected.value), in_order(actual.value))
        return self.agree(expected.value, actual.value)

    def agree(self, expected: Value, actual: Value) -> bool:
        return agree(expected, actual, self.tolerance, self.any_sequence, self.scale)

    def difference(self, expected: str, actual: str) -> Difference | None:
        compare = loose_difference if self.loose else difference
        return None if expected == actual else compare(expected, actual, self.leeway)

    def wrong_message(self, expected: Error, actual: Error) -> bool:
        if not self.compare_message or expected.type == "SystemExit":  # whose message is output
            return False
        return bool(difference(expected.message, actual.message, self.leeway))

    def wrong_file(self, expected: Outcome, actual: Outcome) -> tuple[str, Difference] | None:
        """The first file that either has written to and that differs, with the line that does."""
        for name in sorted(expected.written | actual.written) if self.compare_files else ():
            if found := self.difference(expected.files.get(name, ""), actual.files.get(name, "")):
                return name, found
            if name in expected.files and name not in actual.files:
                return name, (None, None)
        return None

    def counts_as(self, error: Error) -> list[str]:
        return [error.type] if error.type in self.raised else [error.type, *error.base.split()]

    def wrong_output(self, expected: Outcome, actual: Outcome) -> Difference | None:
        wanted = self.printed | words(expected.output) if actual.parts else self.printed
        found = self.difference(expected.output, without_prompts(actual, wanted))
        if found and actual.stderr:  # then it has done by hand what sys.exit("Invalid") does
            parts = (*actual.parts[:-1], *(last + actual.stderr for last in actual.parts[-1:]))
            joined = replace(actual, output=actual.output + actual.stderr, parts=parts, stderr="")
            return self.wrong_output(expected, joined) and found
        if found and actual.prompts:
            said = without_prompts(as_if_printed(actual, wanted), wanted)
            return self.difference(expected.output, said) and found
        return found

    @cached_property
    def leeway(self) -> Leeway:
        groups = [tuple(forms) for forms in self.synonyms]
        for wording in self.translate.values():
            for pair in wording.items():
                related = [forms for forms in groups if set(forms) & set(pair)]
                groups = [forms for forms in groups if forms not in related] + [sum(related, pair)]
        return Leeway(
            self.loose,
            self.loose,
            tuple(groups),
            self.tolerance,
            exact=self.exact,
            any_order=self.any_order,
            sets=self.sets,
        )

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
