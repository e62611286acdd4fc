"""Varies examples at random, within all that they have in common."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from itertools import cycle, islice
from typing import NamedTuple

from graders.programs.similar.choices import choices
from graders.programs.similar.data import SERIES, Datum, Place, sort_of, word
from graders.programs.similar.traits import LENGTHS, in_common, traits

WORK = 8000  # parts of data that are varied in all, so that large examples are tried less often
RATES = (0, 0, 0.3, 0.3, 0.6, 0.6, 1, 1)


class Reach(IntEnum):
    NEAR = 0  # within all that the examples have in common
    FAR = 1  # with larger numbers and other letters, which the task may well rule out
    ANY = 2  # and with no trait kept


class Plan(NamedTuple):
    """How one variant is made."""

    rate: float  # the share of its parts that are exchanged; with none, it is shuffled
    only: Place | None  # the one place that may change
    renamed: dict[object, object] | None  # if given, equal data stay equal, as a graph's nodes must


class Variety:
    def __init__(self, examples: list[Datum], known: list[set[str]], reach: Reach) -> None:
        """`known` has the solution's strings."""
        self.examples, self.beyond = examples, reach > Reach.NEAR
        self.at: dict[Place, list[Datum]] = defaultdict(list)
        for example in examples:
            for part in example.walk():
                self.at[part.place].append(part)
        self.choices = choices(self.at, known, self.beyond)
        self.kept = {
            (place, name): value
            for (place, name), value in (in_common(examples) if reach < Reach.ANY else {}).items()
            if not (place in self.choices and name in LENGTHS)  # a name's length is no promise
        }
        self.rng = random.Random(0)

    def of(self, bases: list[Datum]) -> Iterator[tuple[int, Datum]]:
        """New data, each with the index of the base that they come from."""
        seen = {repr(example.plain) for example in self.examples}
        size = 5 + sum(1 for base in bases for _ in base.walk()) // len(bases)
        for index, base in islice(cycle(enumerate(bases)), WORK // size):
            data = self.varied(base, self.plan_for(base))
            if (key := repr(data.plain)) not in seen:
                seen.add(key)
                if all(self.kept.get(trait, value) == value for trait, value in traits(data)):
                    yield index, data

    def plan_for(self, base: Datum) -> Plan:
        places = [part.place for part in base.walk() if part.place in self.choices]
        rate = self.rng.choice(RATES)
        only = self.rng.choice(places) if places and rate and self.rng.random() < 0.3 else None
        return Plan(rate, only, {} if self.rng.random() < 0.4 else None)

    def varied(self, data: Datum, plan: Plan) -> Datum:
        if data.place in self.choices:
            return self.exchanged(data, plan) if plan.only in (None, data.place) else data
        items = [*data.items]
        if items and data.kind in SERIES and data.kind != "lines" and not plan.only:
            self.rearrange(items, [len(part.items) for part in self.at[data.place]], plan)
        items = [self.varied(item, plan) for item in items]
        if data.kind == "dict":
            items = [*{item.items[0].plain: item for item in items}.values()]
        if data.kind == "set":
            items = [*{item.plain: item for item in items}.values()]
        if all(item.kind == "number" and (item.place, "rising") in self.kept for item in items):
            items.sort(key=lambda item: item.value)  # or few would be sorted by chance
        new = data._replace(items=tuple(items))
        is_misspelt = new.kind == "word" and pattern(new) not in map(pattern, self.at[new.place])
        return data if is_misspelt else new

    def exchanged(self, data: Datum, plan: Plan) -> Datum:
        offer = self.choices[data.place]
        old = data.plain if data.kind == "word" else data.value
        new = self.rng.choice(offer) if self.rng.random() < plan.rate else old
        if plan.renamed is not None:
            new = plan.renamed.setdefault(old, new)
            if type(new) is not type(offer[0]) or new not in offer:
                return data
        return word(new, data.place[:-1]) if data.kind == "word" else data._replace(value=new)

    def rearrange(self, items: list[Datum], lengths: list[int], plan: Plan) -> None:
        i, j = self.rng.randrange(len(items)), self.rng.randrange(len(items))
        match self.rng.randrange(8) if plan.rate else 0:
            case 0:
                self.rng.shuffle(items)
            case 1:
                items[i], items[j] = items[j], items[i]
            case 2 | 3 if len(items) > max(2, min(lengths)):
                del items[i]
            case 4 if len(items) < max(lengths) or self.beyond:
                items.insert(j, items[i])


def pattern(text: Datum) -> str:
    """As "Aa" for a name, or "a.a" for a file's."""
    return re.sub(r"(.)\1+", r"\1", "".join(map(sort_of, text.plain)))
