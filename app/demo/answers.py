"""Wrong answers to any task, made from what its author wrote down."""

import math
import random

from exercises.model import Task
from graders.kinds.choice import Choice
from graders.kinds.code import Code
from graders.kinds.fill_in import BLANK, FillIn
from graders.kinds.find_bug import FindBug
from graders.kinds.gaps import Gaps
from graders.kinds.matching import Matching
from graders.kinds.number import Number
from graders.kinds.predict import Predict
from graders.question import Question
from graders.sandbox.backend import Sandbox


def wrong_answer(task: Task, sandbox: Sandbox, variant: int, rng: random.Random) -> str:
    """As in a real class, a few mistakes are far more common than the rest."""
    answers = wrong_answers(task.question, sandbox, variant)
    random.Random(task.id).shuffle(answers)
    return rng.choices(answers, [rank**-1.5 for rank in range(1, len(answers) + 1)])[0]


def wrong_answers(question: Question, sandbox: Sandbox, variant: int = 0) -> list[str]:
    """The known mistakes, and a slip that has no name. Never empty."""
    key = question.key(sandbox, variant)
    match question:
        case Code(mistakes=mistakes):
            return [*(wrong.source for wrong in mistakes), key.replace("return ", "", 1)]
        case FillIn(listing, code):
            before, _, after = listing.partition(BLANK)
            return [
                *(w.source.removeprefix(before).removesuffix(after) for w in code.mistakes),
                "0",
            ]
        case FindBug(listing, line, code):
            listings = [*(wrong.source for wrong in code.mistakes), listing]
            return [f"{line}: " + text.split("\n")[line - 1].strip() for text in listings]
        case Predict(mistakes=mistakes):
            misread = (question.vary(wrong.source, sandbox, variant) for wrong in mistakes)
            return [*(question.run(sandbox, listing).output for listing in misread), "None"]
        case Choice(options):
            return [option.id for option in options if not option.right] or [options[0].id]
        case Number(mistakes=mistakes):
            values = [*((span.low + span.high) / 2 for span, _ in mistakes), 10 * float(key) + 1]
            return [f"{value:.6g}" for value in values if math.isfinite(value)]
        case Gaps() | Matching():
            lines = key.split("\n")
            return [
                "\n".join([*lines[:index], wrong, *lines[index + 1 :]])
                for index, gap in enumerate(question.gaps)
                for wrong in wrong_answers(gap.question, sandbox)
            ]
    return ["?"]
