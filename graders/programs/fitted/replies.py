"""Puts a program to variants of the examples."""

from dataclasses import dataclass

from graders.programs.similar.examples import Example
from graders.programs.similar.subject import Variant
from graders.programs.trial import Trial
from graders.sandbox.replies import Outcome

PATIENCE = 3  # variants that take too long


@dataclass(frozen=True)
class Reply:
    variant: Variant
    outcome: Outcome
    is_right: bool

    @property
    def is_blank(self) -> bool:
        return self.outcome.value is None and not self.outcome.output.strip()

    @property
    def is_refusal(self) -> bool:
        """Any error but a miss in a table may be a right program's reply to an unfair input."""
        error = self.outcome.error
        return bool(error and error.type not in ("KeyError", "IndexError", "TypeError"))

    def is_answer_to(self, example: Example) -> bool:
        return example.round.accepts(example.index, self.outcome)


def replies_to(variants: list[Variant], trial: Trial, thoroughly: bool) -> list[Reply]:
    """Unless thoroughly, a program that gets the first few right is let go.

    To take too long is no reply, since the task's time limit was not set for these inputs.
    """
    replies: list[Reply] = []
    for count, variant in enumerate(variants, 1):
        played = trial.play(variant.round)
        [outcome] = played.outcomes
        if not outcome.took_too_long:
            replies.append(Reply(variant, outcome, not played.failures))
            thoroughly |= bool(played.failures)
        is_let_go = not thoroughly and len(replies) > max(5, len(variants) // 4)
        if is_let_go or outcome.fatal or count - len(replies) == PATIENCE:
            break
    return replies


def enough_wrong(replies: list[Reply], share: float) -> bool:
    return sum(not reply.is_right for reply in replies) >= max(2, share * len(replies))
