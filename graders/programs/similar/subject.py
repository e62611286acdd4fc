"""Has the solution answer variants of a function's examples, once for each task."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from graders.once import once
from graders.programs.checks import Check
from graders.programs.reference import Reference
from graders.programs.similar.choices import vocabularies
from graders.programs.similar.data import Datum, Place, differences
from graders.programs.similar.examples import Example, examples_in
from graders.programs.similar.vary import Reach, Variety
from graders.programs.trial import Round
from graders.sandbox.replies import Outcome
from graders.sandbox.values import leaves

# In lines, calls and returns. A light example takes a few milliseconds at most, even with numpy.
LIGHT, BUDGET = 2000, 30_000
LARGE = 10_000  # with such a number, or so many characters, a single line may take long
MANY_CALLS, MANY_RUNS, FEW = 72, 24, 6  # each run takes a process
SPARE = 6  # one in so many is set aside to be shown


@dataclass(frozen=True, eq=False)
class Variant:
    round: Round  # of one step
    base: Example
    changed: set[Place]  # none if it is the base in another order
    is_new: bool  # whether its answer is none that was shown

    @cached_property
    def is_like_base(self) -> bool:
        return self.round.accepts(0, self.base.answer)


@dataclass(frozen=True, eq=False)
class Subject:
    """The examples of one function, or of the whole program."""

    reference: Reference
    shown: list[Example]
    all_examples: list[Example]

    @once
    def near(self) -> list[Variant]:
        """Within all that the examples have in common, and never shown. Answers take turns."""
        counts: Counter[str] = Counter()

        def turn(variant: Variant) -> int:
            counts[answer := repr(variant.round.expected)] += 1
            return counts[answer]

        return sorted((v for v in self.drawn(Reach.NEAR) if v not in self.set_aside()), key=turn)

    def has_many(self) -> bool:
        """If not, the examples may have taken up most of a small range."""
        return len(self.near()) >= 8

    def spare(self) -> list[Round]:
        """Near ones that may be shown, and so never count. The shortest comes first."""
        rounds = sorted((v.round for v in self.set_aside()), key=lambda r: len(r.check.inputs[0]))
        return [replace(round_, check=replace(round_.check, hidden=False)) for round_ in rounds]

    def set_aside(self) -> list[Variant]:
        variants = self.drawn(Reach.NEAR)
        return variants[::SPARE] if len(variants) >= MANY_RUNS else []

    @once
    def drawn(self, reach: Reach) -> list[Variant]:
        is_call = self.shown[0].is_call
        many = (MANY_CALLS if is_call else MANY_RUNS) // (1 if reach is Reach.NEAR else 4)
        origins = dict(islice(self.variations(reach), many if self.light() else FEW))
        checks = [base.round.check.on([text], is_call) for text, (base, _) in origins.items()]
        variants = []
        for round_ in self.answered(checks):
            base, changed = origins[round_.check.inputs[0]]
            is_new = not any(round_.accepts(0, example.answer) for example in self.shown)
            variants.append(Variant(round_.within(self.budget()), base, changed, is_new))
        return variants

    def variations(self, reach: Reach) -> Iterator[tuple[str, tuple[Example, set[Place]]]]:
        """Where some examples are light, only those are drawn on."""
        light, data = self.light(), self.data()
        bases = [e for e in light if light[e]] if light else self.shown
        models = [data[e] for e in self.all_examples if not (light and self.is_large(e))]
        variety = Variety(models, self.known(), reach)
        for index, varied in variety.of([data[base] for base in bases]) if bases else ():
            base = bases[index]
            yield base.rewritten(varied), (base, differences(data[base], varied))

    def answered(self, checks: list[Check]) -> list[Round]:
        """Those to which the solution replies in its usual manner."""
        budget = BUDGET if self.light() else 0  # on unfair input, it too may never end
        rounds = self.reference.rounds(checks, strict=False, budget=budget)
        usual = {manner(example.answer) for example in self.all_examples}
        usual |= {(*rest, False) for *rest, _is_negative in usual}
        return [round_ for round_ in rounds if manner(round_.expected[0]) in usual]

    @once
    def light(self) -> dict[Example, bool]:
        """The examples that take little work, each with whether its answer is always the same.

        If it is not, the function remembers earlier calls, and no variant could be compared.
        """
        small = {e.text: e for e in self.shown[:12] if not self.is_large(e)}
        checks = [e.round.check.on([text], e.is_call) for text, e in small.items()]
        found: dict[Example, bool] = {}
        for round_ in self.reference.rounds(checks * 2, strict=False, budget=LIGHT):
            example = small[round_.check.inputs[0]]
            found[example] = found.get(example, True) and round_.accepts(0, example.answer)
        return found

    def is_large(self, example: Example) -> bool:
        numbers = (part.value for part in self.data()[example].parts() if part.kind == "number")
        return max(map(abs, [len(example.text), *numbers])) >= LARGE

    def budget(self) -> int:
        """For a learner's program, which may never end on input that the task rules out."""
        return 2 * BUDGET if self.light() else 0

    @once
    def data(self) -> dict[Example, Datum]:
        fields = set().union(*self.known())
        is_form = len({e.text.rstrip("\n").count("\n") for e in self.all_examples}) == 1
        return {example: example.data(fields, is_form) for example in self.all_examples}

    def known(self) -> list[set[str]]:
        return vocabularies(f"{self.reference.surroundings.setup}\n{self.reference.solution}")


@once
def subjects(reference: Reference, rounds: tuple[Round, ...]) -> list[Subject]:
    """Hidden examples tell what a task allows as well as shown ones do."""
    groups = defaultdict(list)
    for example in examples_in(rounds):
        groups[example.is_call, example.names].append(example)
    return [
        Subject(reference, shown, examples)
        for examples in groups.values()
        if (shown := [example for example in examples if not example.round.check.hidden])
    ]


def manner(answer: Outcome) -> tuple[object, ...]:
    """A solution that refuses, gives nothing or counts below zero may have had an unfair input."""
    numbers = (leaf for leaf in leaves(answer.value) if isinstance(leaf, (int, float)))
    is_negative = any(not n >= 0 for n in numbers) or bool(re.search(r"-\d", answer.output))
    error = answer.error and answer.error.type
    return error, answer.value is None, bool(answer.output.strip()), is_negative
