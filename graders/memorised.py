"""Catches a program that has copied the answers which feedback shows, hidden checks or none.

Inputs that Kreide makes up may be ones that the task rules out, so failing on them proves nothing
by itself. It takes three signs together: the answer stands in the code, the program is lost on
similar input, and changing those literals changes its answer.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from graders.compare import agree
from graders.once import once
from graders.reference import Reference
from graders.sandbox.replies import Box, Outcome, Value
from graders.sandbox.steps import Step
from graders.syntax import parse
from graders.trial import Round, Trial

SHIFTS = (1, -1, 2, -2, 3, -3, 4, -4, 6, -6)
MAX_LITERALS = 50
REFUSALS = {"ValueError", "AssertionError"}  # a fair reply to input that the task rules out
NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


def has_memorised(reference: Reference, trial: Trial, rounds: list[Round]) -> bool:
    """For a program that has passed every round."""
    for round_ in rounds:
        for index, literals in telltales(round_, reference):
            if not all(literal.search(trial.source) for literal in literals):
                continue
            # A program that reads nothing has no similar input: there, two signs must do.
            lost = reads_nothing(round_.steps[index]) or is_lost(
                trial, round_.expected[index], neighbours(round_, reference, index)
            )
            if lost and follows_literals(reference, trial.source, literals, round_, index):
                return True
    return False


def reads_nothing(step: Step) -> bool:
    return step.action == "rerun" and not step.stdin


@once
def telltales(round_: Round, reference: Reference) -> list[tuple[int, list[re.Pattern[str]]]]:
    """For each shown step, what a copy would have to spell out but the solution does not."""
    found = []
    for index, (step, expected) in enumerate(zip(round_.steps, round_.expected, strict=True)):
        if round_.check.hidden:
            break
        if step.action == "call":
            call = parse(round_.check.calls[index])
            arguments = [node.value for node in ast.walk(call) if isinstance(node, ast.Constant)]
            if not arguments:
                continue
            values: list[object] = [*leaves(expected.value)] or [*arguments]
        else:
            numbers = NUMBER.findall(expected.output[:2000])
            values = [float(number) for number in numbers if step.stdin or "." in number]
        literals = {spelling(value) for value in values[:MAX_LITERALS]} - {""}
        if reads_nothing(step) and len(literals) < 2:
            continue
        if not all(re.search(literal, reference.solution) for literal in literals):
            found.append((index, [re.compile(literal) for literal in sorted(literals)]))
    return found


def leaves(value: Value) -> Iterator[object]:
    if isinstance(value, Box):
        for item in value.items:
            yield from leaves(item)
    elif spelling(value):
        yield value


def spelling(value: object) -> str:
    """A pattern for the value as it would stand in code, or in a string that is printed."""
    if isinstance(value, str) and value:
        return f"(?<=['\"]){re.escape(value[:200])}"
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return ""
    whole, _, decimals = repr(abs(value)).partition(".")
    if not decimals.strip("0"):
        return rf"(?<![\w.]){re.escape(whole)}(?![0-9])"
    end = "[0-9]*" if len(decimals) > 6 else "0*(?![0-9])"
    return rf"(?<![\w.]){whole}[.,]{re.escape(decimals[:6])}{end}"


@once
def neighbours(round_: Round, reference: Reference, index: int) -> list[Round]:
    """Inputs like this one, each as a round of its own, as far as the solution answers them."""
    blank = replace(round_.check, calls=(), stdin=(), hidden=True)
    if round_.steps[index].action == "call":
        call = round_.check.calls[index]
        calls = dict.fromkeys(shifted_call(call, shift) for shift in (0, *SHIFTS))
        checks = [replace(blank, calls=(call,)) for call in calls]
    else:
        stdin = round_.steps[index].stdin
        inputs = dict.fromkeys(shifted_input(stdin, shift) for shift in (0, *SHIFTS))
        checks = [replace(blank, stdin=(stdin,)) for stdin in inputs]
    rounds = reference.rounds(checks[1:], strict=False)
    return [nearby for nearby in rounds if not nearby.expected[0].error]


def shifted_call(call: str, shift: int) -> str:
    """Change a call's data but keep its shape: lengths, signs, order and repeats."""
    tree = parse(call)
    constants = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    collections = (ast.List, ast.Tuple, ast.Set, ast.Dict)
    listed = {
        item for node in ast.walk(tree) if isinstance(node, collections) for item in ast.walk(node)
    }
    has_data = any(type(node.value) in (int, float) for node in constants if node in listed)
    for node in constants:
        match node.value:
            case bool():
                pass
            case int() | float() as number if has_data:
                node.value = number * (1 + abs(shift)) if node in listed else number
            case int() | float() as number:
                node.value = number + shift if number + shift > 0 else number
            case str(text) if not has_data:
                node.value = re.sub("[a-zA-Z]", lambda letter: rotated(letter[0], shift), text)
    return ast.unparse(tree)


def rotated(letter: str, shift: int) -> str:
    first = ord("a" if letter.islower() else "A")
    return chr(first + (ord(letter) - first + shift) % 26)


def shifted_input(stdin: str, shift: int) -> str:
    """Only the last number changes, since earlier ones often say how many follow."""
    return re.sub(r"[0-9]{1,9}(?=\D*$)", lambda n: str(max(1, int(n[0]) + shift)), stdin)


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


def same(one: Outcome, other: Outcome) -> bool:
    return agree(one.value, other.value) and (one.value is not None or one.output == other.output)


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
