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
from graders.values import leaves

LIGHT = 30_000  # lines, calls and returns: a few milliseconds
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
    def reruns(self) -> list[tuple[Example, Round]]:
        """The examples that the solution answers with little work, when each is given twice."""
        examples = {example.text: example for example in self.shown[:FEW]}
        checks = [e.round.check.on([text], e.is_call) for text, e in examples.items()]
        rounds = self.reference.rounds(checks * 2, strict=False, budget=LIGHT)
        return [(examples[round_.check.inputs[0]], round_) for round_ in rounds]

    def is_light(self) -> bool:
        return bool(self.reruns())

    def has_memory(self) -> bool:
        """Whether an answer depends on the calls before it, so that no other can be compared."""
        return not all(round_.accepts(0, example.answer) for example, round_ in self.reruns())

    def budget(self) -> int:
        """For a learner's program, which may never end on input that the task rules out."""
        return 2 * LIGHT if self.is_light() else 0

    @once
    def near(self) -> list[Variant]:
        """Within all that the examples have in common, and never shown. Answers take turns."""
        counts: Counter[str] = Counter()

        def turn(variant: Variant) -> int:
            counts[answer := repr(variant.round.expected)] += 1
            return counts[answer]

        return sorted((v for v in self.drawn(Reach.NEAR) if v.round.check.hidden), key=turn)

    def has_many(self) -> bool:
        """If not, the examples may have taken up most of a small range."""
        return len(self.near()) >= 8

    def spare(self) -> list[Round]:
        """More of the same, shortest first. They may be shown, and so never count."""
        rounds = (v.round for v in self.drawn(Reach.NEAR) if not v.round.check.hidden)
        return sorted(rounds, key=lambda round_: len(round_.check.inputs[0]))

    @once
    def drawn(self, reach: Reach) -> list[Variant]:
        is_call = self.shown[0].is_call
        many = (MANY_CALLS if is_call else MANY_RUNS) // (4 if reach else 1)
        variations = () if self.has_memory() else self.variations(reach)
        origins = dict(islice(variations, many if self.is_light() else FEW))
        checks = [base.round.check.on([text], is_call) for text, (base, _) in origins.items()]
        if len(checks) >= MANY_RUNS:
            checks[::SPARE] = [replace(check, hidden=False) for check in checks[::SPARE]]
        variants = []
        for round_ in self.answered(checks):
            base, changed = origins[round_.check.inputs[0]]
            is_new = not any(round_.accepts(0, example.answer) for example in self.shown)
            variants.append(Variant(round_.within(self.budget()), base, changed, is_new))
        return variants

    def answered(self, checks: list[Check]) -> list[Round]:
        """Those to which the solution replies in its usual manner."""
        budget = LIGHT if self.is_light() else 0  # on unfair input, it too may never end
        rounds = self.reference.rounds(checks, strict=False, budget=budget) if checks else []
        usual = {manner(example.answer) for example in self.all_examples}
        usual |= {(*rest, False) for *rest, _is_negative in usual}
        return [round_ for round_ in rounds if manner(round_.expected[0]) in usual]

    def variations(self, reach: Reach) -> Iterator[tuple[str, tuple[Example, set[Place]]]]:
        data = self.data()
        variety = Variety([*data.values()], self.known(), reach)
        for index, varied in variety.of([data[example] for example in self.shown]):
            base = self.shown[index]
            yield base.rewritten(varied), (base, differences(data[base], varied))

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
