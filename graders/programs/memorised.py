"""Catches a program that is fitted to the examples which feedback shows.

Inputs that Kreide makes up may be ones that the task rules out, so failing on them proves little
by itself. Each test here asks for further signs.
"""

import ast
import re

from graders.messages import say
from graders.once import once
from graders.programs.neighbours import familiar, same, shifted
from graders.programs.reference import Reference
from graders.programs.shuffles import shuffled
from graders.programs.trial import Round, Trial
from graders.sandbox.replies import Outcome
from graders.sandbox.steps import Step
from graders.syntax import parse
from graders.values import leaves
from graders.verdict import CheckResult

MAX_LITERALS, MAX_WORDS = 50, 2
REFUSALS = {"ValueError", "AssertionError"}  # a fair reply to input that the task rules out
NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


def objection(reference: Reference, trial: Trial, rounds: list[Round]) -> CheckResult | None:
    """For a program that has passed every round."""
    if copies_answers(reference, trial, rounds):
        return CheckResult(say("general"), False, say("memorised"))
    if not any(round_.check.hidden for round_ in rounds):
        others = [other for round_ in rounds for other in shuffled(round_, reference)]
        if any(other.failures(trial.play(other)) for other in others):
            return CheckResult(say("general"), False, say("order-bound"))
    return None


def copies_answers(reference: Reference, trial: Trial, rounds: list[Round]) -> bool:
    """An answer stands in the code, changing it changes the result, and similar input fails."""
    for round_ in rounds:
        for index, literals in telltales(round_, reference):
            if not all(literal.search(trial.source) for literal in literals):
                continue
            # A program that reads nothing has no similar input: there, two signs must do.
            lost = reads_nothing(round_.steps[index]) or fails_nearby(
                reference, trial, round_, index
            )
            if lost and follows_literals(reference, trial.source, literals, round_, index):
                return True
    return False


def fails_nearby(reference: Reference, trial: Trial, round_: Round, index: int) -> bool:
    shown, nearby = round_.expected[index], shifted(round_, reference, index)
    if not is_lost(trial, shown, nearby):
        return False
    # A table of weekdays or coins is lost on made-up ones too, but knows more than were shown.
    known = familiar(round_, reference, index, trial.source)
    return not known or is_lost(trial, shown, known + nearby)


def reads_nothing(step: Step) -> bool:
    return step.action == "run" and not step.stdin


@once
def telltales(round_: Round, reference: Reference) -> list[tuple[int, list[re.Pattern[str]]]]:
    """For each shown step, what a copy would have to spell out but the solution does not.

    That is the answer or, if it is one like True or "even", the arguments or a word among them.
    """

    def telling(values: list[object]) -> list[re.Pattern[str]]:
        literals = sorted({spelling(value) for value in values[:MAX_LITERALS]} - {""})
        is_ours = all(re.search(literal, reference.solution) for literal in literals)
        return [] if is_ours else [re.compile(literal) for literal in literals]

    found = []
    for index, step in enumerate(() if round_.check.hidden else round_.steps):
        given, answer = given_and_answer(round_, index)
        if literals := telling(answer):
            ways = [literals]
        else:
            words = [text for text in given if isinstance(text, str) and len(text) > 2]
            ways = [telling([word]) for word in words[:MAX_WORDS]] or [telling(given)]
        found += [(index, way) for way in ways if len(way) >= (2 if reads_nothing(step) else 1)]
    return found


def given_and_answer(round_: Round, index: int) -> tuple[list[object], list[object]]:
    step, expected = round_.steps[index], round_.expected[index]
    if step.action == "call":
        nodes = ast.walk(parse(round_.check.calls[index]))
        given: list[object] = [node.value for node in nodes if isinstance(node, ast.Constant)]
        return given, [*filter(spelling, leaves(expected.value))] if given else []
    printed = NUMBER.findall(expected.output[:2000])
    return (
        [float(number) for number in NUMBER.findall(step.stdin[:2000])],
        [float(number) for number in printed if step.stdin or "." in number],
    )


def spelling(value: object) -> str:
    """A pattern for the value as it would stand in code, or in a string that is printed.

    It looks behind only after the value's first characters, which is many times faster.
    """
    if isinstance(value, str) and value:
        text = re.escape(value[:200])
        return f"{text}(?<=['\"]{text})"
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return ""
    whole, _, decimals = repr(abs(value)).partition(".")
    whole = re.escape(whole)
    start = rf"{whole}(?:(?<![\w.]{whole})|(?<=\\[nt]{whole}))"
    if not decimals.strip("0"):
        return f"{start}(?![0-9])"
    end = "[0-9]*" if len(decimals) > 6 else "0*(?![0-9])"
    return f"{start}[.,]{re.escape(decimals[:6])}{end}"


def is_lost(trial: Trial, shown: Outcome, nearby: list[Round]) -> bool:
    """Whether it gets similar input wrong, save where one fallback answer happens to be right."""
    wrong = 0
    right: list[Outcome] = []
    for round_ in nearby:
        [outcome], [expected] = trial.play(round_), round_.expected
        if outcome.error and (outcome.error.fatal or outcome.error.type in REFUSALS):
            return False
        if not round_.check.accepts(expected, outcome):
            wrong += 1
        elif same(expected, shown) or not all(same(expected, other) for other in right):
            return False
        else:
            right.append(expected)
    return wrong >= 2


def follows_literals(
    reference: Reference, source: str, literals: list[re.Pattern[str]], round_: Round, index: int
) -> bool:
    anywhere = re.compile("|".join(literal.pattern for literal in literals))
    with reference.trial(anywhere.sub(r"7\g<0>", source)) as trial:
        outcomes = trial.play(round_)
    if index not in round_.failures(outcomes):
        return False
    # Other errors than a miss in a table show no more than that the learner tests their own code.
    error = outcomes[index].error
    return not error or error.type == "KeyError"
