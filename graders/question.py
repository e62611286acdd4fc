"""What every kind of task offers, and how grading can fail."""

from typing import TYPE_CHECKING, Protocol

from graders.verdict import Verdict

if TYPE_CHECKING:
    from graders.sandbox.backend import Sandbox

MAX_ANSWER_LENGTH = 100_000


class BrokenTaskError(Exception):
    """The task itself is at fault, as when its solution crashes. Never a score."""


class Question(Protocol):
    """The part of a task that is graded. An answer is always text."""

    @property
    def guessable(self) -> bool:
        """Whether there are so few possible answers that wrong tries should cost something."""

    def key(self, sandbox: "Sandbox", variant: int = 0) -> str:
        """A right answer."""

    def grade(self, answer: str, sandbox: "Sandbox", variant: int = 0) -> Verdict:
        """Judge an answer to the task with this learner's numbers; 0 means the author's."""
