"""Catches a program that suits the examples which feedback shows, and little else.

A made-up input may be one that the task rules out, so a right program may fail any number of
them. Each rule here asks for a further sign.
"""

from collections import defaultdict
from collections.abc import Callable

from graders.programs.fitted.constants import looked_for
from graders.programs.fitted.evidence import Evidence, evidence, knows_more, lists_all_examples
from graders.programs.fitted.suspicion import copied_arguments, is_worth_trying
from graders.programs.similar.data import is_in_series
from graders.programs.similar.subject import Subject, Variant
from graders.programs.similar.vary import Reach
from graders.programs.trial import Trial
from graders.sandbox import wire
from graders.sandbox.replies import Outcome

Results = dict[Variant, Outcome]

BEYOND_CHANCE = 3  # inputs


def is_patched(trial: Trial, subject: Subject) -> bool:
    """Whether it looks for an example's argument, and goes wrong on others like it."""
    return (
        any(data in looked_for(trial.tree) for data in copied_arguments(trial, subject))
        and any(failed(tried(trial, subject.near(), thoroughly=True)))
        and not knows_more(trial, subject)
        and evidence(trial, subject) is Evidence.ARGUMENT
    )


def suits_examples(trial: Trial, subject: Subject) -> str | None:
    """The key of a message, if so. For a task that shows all its answers."""
    thoroughly = bool(copied_arguments(trial, subject))
    if not (thoroughly or is_worth_trying(trial.source, subject)):
        return None
    near = tried(trial, subject.near(), thoroughly)
    results = dict(near)
    is_unproven = not subject.has_many() and all(failed(near, lambda variant: variant.is_new))
    if is_unproven or (thoroughly and lists_all_examples(trial, subject)):
        results |= tried(trial, subject.drawn(Reach.FAR), thoroughly)
        if len(results) < BEYOND_CHANCE:
            results |= tried(trial, subject.drawn(Reach.ANY), thoroughly)
    if not any(failed(results)) or knows_more(trial, subject):
        return None

    found = evidence(trial, subject)
    fails_often = reach(failed(near), 0.1) or reach(failed(results), 0.5)
    if found is Evidence.ARGUMENT or (found is Evidence.COPIES and fails_often):
        return "memorised"
    if only_repeats(results, subject, found) or (found and guesses(near)):
        return "examples-only"
    if ignores_a_part(near):
        return "ignores-input"
    return "order-bound" if needs_the_order(near, subject) else None


def tried(trial: Trial, variants: list[Variant], thoroughly: bool) -> Results:
    """Unless thoroughly, a program that gets the first few right is let go."""
    results, overruns = {}, 0
    for variant in variants:
        played = trial.play(variant.round)
        results[variant] = outcome = played.outcomes[0]
        thoroughly |= bool(played.failures)
        overruns += bool(outcome.error and outcome.error.type == wire.OVER_BUDGET)
        is_let_go = not thoroughly and len(results) > max(5, len(variants) // 4)
        if is_let_go or outcome.fatal or overruns == BEYOND_CHANCE:
            break
    return results


def failed(results: Results, among: Callable[[Variant], object] = bool) -> list[bool]:
    return [not v.round.accepts(0, outcome) for v, outcome in results.items() if among(v)]


def reach(failures: list[bool], share: float) -> bool:
    return sum(failures) >= max(2, share * len(failures))


def is_refusal(outcome: Outcome) -> bool:
    """Any error but a miss in a table may be a right program's reply to an unfair input."""
    return bool(outcome.error and not {"LookupError", "TypeError"} & {*outcome.error.base.split()})


def only_repeats(results: Results, subject: Subject, found: Evidence) -> bool:
    """Whether it never gives an answer that it was not shown, though several are due."""
    due = set()
    for variant, outcome in results.items():
        repeats = any(e.round.accepts(e.index, outcome) for e in subject.shown)
        if not repeats and (outcome.value is not None or outcome.output.strip()):
            return False
        if variant.is_new and (repeats or (found and not is_refusal(outcome))):
            due.add(repr(variant.round.expected))
    return len(due) >= (2 if found else BEYOND_CHANCE)


def guesses(results: Results) -> bool:
    """Where there are few answers, such as yes and no, whether it is little better than chance."""
    has_few = not any(variant.is_new for variant in results)
    return has_few and reach(failed(results, lambda v: not is_refusal(results[v])), 0.3)


def needs_the_order(results: Results, subject: Subject) -> bool:
    """Whether it fails shuffled examples that the solution takes alike. A matrix has a form."""
    parts = (part for data in subject.data().values() for part in data.walk())
    if any(part.kind == "list" and is_in_series(part.place[:-1]) for part in parts):
        return False
    return reach(failed(results, lambda v: v.is_like_base and not v.changed), 0.25)


def ignores_a_part(results: Results) -> bool:
    """Whether its answer stays as it was whenever one part changes, and the solution's with it."""
    stays = defaultdict(list)
    for variant, outcome in results.items():
        if len(variant.changed) == 1 and not variant.is_like_base:
            [place] = variant.changed
            stays[place].append(variant.base.round.accepts(variant.base.index, outcome))
    return any(
        all(each) and len(each) > (BEYOND_CHANCE if is_in_series(place[:-1]) else 1)
        for place, each in stays.items()
        if place[-2] != "list"  # a right program may merely count a list's items
    )
