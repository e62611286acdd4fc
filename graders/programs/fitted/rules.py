"""Catches a program that suits the examples which feedback shows, and little else.

A made-up input may be one that the task rules out, so a right program may fail any number of
them. Each rule here asks for a further sign.
"""

from collections import defaultdict

from graders.programs.fitted.constants import looked_for
from graders.programs.fitted.evidence import Evidence, evidence, knows_more, lists_all_examples
from graders.programs.fitted.replies import Reply, enough_wrong, replies_to
from graders.programs.fitted.suspicion import copied_arguments, is_worth_trying
from graders.programs.similar.data import is_in_series, is_list_item
from graders.programs.similar.subject import Subject
from graders.programs.similar.vary import Reach
from graders.programs.trial import Trial

BEYOND_CHANCE = 3  # inputs


def is_patched(trial: Trial, subject: Subject) -> bool:
    """Whether it looks for an example's argument, and goes wrong on others like it."""
    copied = copied_arguments(trial, subject)
    return (
        bool(copied and copied & looked_for(trial.tree))
        and is_in_doubt(replies_to(subject.near(), trial, thoroughly=True), trial, subject)
        and evidence(trial, subject) is Evidence.ARGUMENT
    )


def fault(trial: Trial, subject: Subject) -> str | None:
    """The key of a message, for a task that shows all its answers."""
    has_copies = bool(copied_arguments(trial, subject))
    if not (has_copies or is_worth_trying(trial.source, subject)):
        return None
    replies = near = replies_to(subject.near(), trial, has_copies)
    is_unproven = not (subject.has_many() or has_learnt(near))
    if is_unproven or (has_copies and lists_all_examples(trial, subject)):
        replies = near + replies_to(subject.drawn(Reach.FAR), trial, has_copies)
        if len(replies) < BEYOND_CHANCE:
            replies += replies_to(subject.drawn(Reach.ANY), trial, has_copies)
    if not is_in_doubt(replies, trial, subject):
        return None

    found = evidence(trial, subject)
    is_often_wrong = enough_wrong(near, share=0.1) or enough_wrong(replies, share=0.5)
    if found is Evidence.ARGUMENT or (found is Evidence.COPIES and is_often_wrong):
        return "memorised"
    if only_repeats(replies, subject, found) or (found and guesses(near)):
        return "examples-only"
    if ignores_a_part(near):
        return "ignores-input"
    return "order-bound" if needs_the_order(near, subject) else None


def is_in_doubt(replies: list[Reply], trial: Trial, subject: Subject) -> bool:
    """It has gone wrong, and shows no sign of knowing better than we do what is allowed."""
    wrong = [reply for reply in replies if not reply.is_right]
    is_choosy = has_learnt(replies) and all(reply.is_refusal for reply in wrong)
    return bool(wrong) and not is_choosy and not knows_more(trial, subject)


def has_learnt(replies: list[Reply]) -> bool:
    return any(reply.is_right and reply.variant.is_new for reply in replies)


def only_repeats(replies: list[Reply], subject: Subject, found: Evidence) -> bool:
    """Whether it never gives an answer that it was not shown, though several are due."""
    due = set()
    for reply in replies:
        repeats = any(map(reply.is_answer_to, subject.shown))
        if not (repeats or reply.is_blank):
            return False
        if reply.variant.is_new and (repeats or (found and not reply.is_refusal)):
            due.add(repr(reply.variant.round.expected))
    return len(due) > 1


def guesses(replies: list[Reply]) -> bool:
    """Where there are few answers, such as yes and no, whether it is little better than chance."""
    has_few = not any(reply.variant.is_new for reply in replies)
    return has_few and enough_wrong([r for r in replies if not r.is_refusal], share=0.3)


def ignores_a_part(replies: list[Reply]) -> bool:
    """Whether its answer stays as it was whenever one part changes, and the solution's with it."""
    stays = defaultdict(list)
    for reply in replies:
        if len(reply.variant.changed) == 1 and not reply.variant.is_like_base:
            [place] = reply.variant.changed
            stays[place].append(reply.is_answer_to(reply.variant.base))
    return any(
        all(each) and len(each) > (BEYOND_CHANCE if is_in_series(place[:-1]) else 1)
        for place, each in stays.items()
        if not is_list_item(place)  # a right program may merely count those
    )


def needs_the_order(replies: list[Reply], subject: Subject) -> bool:
    """Whether it fails shuffled examples that the solution takes alike. A matrix has a form."""
    parts = (part for data in subject.data().values() for part in data.walk())
    if any(part.kind == "list" and is_in_series(part.place[:-1]) for part in parts):
        return False
    shuffled = [r for r in replies if r.variant.is_like_base and not r.variant.changed]
    return enough_wrong(shuffled, share=0.25)
