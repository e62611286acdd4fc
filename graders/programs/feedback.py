"""Says what went wrong in a round, as far as the learner may know."""

import re
from dataclasses import replace

from graders.compare.values import SEQUENCES, order
from graders.messages import say
from graders.programs.checks import Check, is_judged_by_output
from graders.programs.trial import RoundResult
from graders.runtimes.python.errors import blamed_line, explain
from graders.sandbox.replies import Box, Error, Outcome
from graders.sandbox.values import shorten, show
from graders.text import Text
from graders.verdict import CheckResult, Example, fingerprint

NEARLY = 1e-4


def on_checks(results: list[RoundResult], source: str) -> list[tuple[CheckResult, float]]:
    """One result for each of the author's checks, with its points."""
    checks: list[tuple[CheckResult, float]] = []
    for result in results:
        judged = judge(result, source), result.round.check.points
        if not result.round.check.continues:
            checks.append(judged)
        elif checks[-1][0].passed:
            checks[-1] = judged
    return checks


def judge(result: RoundResult, source: str) -> CheckResult:
    round_, check = result.round, result.round.check
    if not result.failures:
        return CheckResult(check.title, True)
    if check.hidden:
        return CheckResult(check.title, False, say("hidden"))

    inputs = check.inputs
    # An ordinary case shows more than one that should be refused, and an error names its line.
    index = min(
        result.failures,
        key=lambda i: (
            bool(round_.expected[i].error),
            not result.outcomes[i].error,
            len(inputs[i]),
        ),
    )
    expected, actual = round_.expected[index], result.outcomes[index]
    given = shorten(inputs[index].strip("\n"), 2000)
    example = Example(call=given) if index < len(check.calls) else Example(stdin=given)

    def expecting(text: str) -> Example:
        translations = check.translations(text) if is_judged_by_output(expected) else {}
        return replace(example, expected=text, translations=translations)

    if actual.error:
        example = expecting(result_of(expected))
        failed = replace(failure(check.title, actual.error, source), example=example)
        other_exception = expected.error and actual.error.lines and not actual.fatal
        return replace(failed, message=say("other-exception")) if other_exception else failed

    if is_judged_by_output(expected) and (lines := check.wrong_output(expected, actual)):
        ours, theirs = map(shorten, lines)
        wording = wrong_output(ours, theirs, actual, check)
    else:
        ours, theirs = result_of(expected), show(actual.value)
        wording = mismatch(expected, actual, check, source)
    return CheckResult(check.title, False, say(wording), replace(expecting(ours), actual=theirs))


def failure(title: Text, error: Error, source: str) -> CheckResult:
    # Where time ran out is chance, and the same answer should get the same words.
    traceback = "" if error.fatal else error.traceback
    line = blamed_line(error, source)
    return CheckResult(title, False, explain(error, source), traceback=traceback, line=line)


def result_of(outcome: Outcome) -> str:
    if outcome.error:
        return f"raise {outcome.error.type}"
    return shorten(outcome.output.rstrip()) if is_judged_by_output(outcome) else show(outcome.value)


def wrong_output(ours: str, theirs: str, actual: Outcome, check: Check) -> str:
    if not actual.output.strip():
        return "no-output" if actual.value is None else "return-for-print"
    if not ours:
        return "extra-line"
    if not theirs:
        return "missing-line" if check.loose else "ends-early"
    return "contradiction" if ours in actual.output.splitlines() else "wrong-line"


def mismatch(expected: Outcome, actual: Outcome, check: Check, source: str) -> str:
    if expected.error:
        return "should-raise"
    if actual.value is None:
        return "print-for-return" if actual.output else "no-return"
    match expected.value, actual.value:
        case int() | float() as number, str(text) if text in (str(number), show(number)):
            return "text-for-value"
        case _, Box("object", ("function" | "method" | "builtin_function_or_method", *_)):
            return "not-called"
        case float(), Box("tuple", (_, int())) if re.search("[0-9],[0-9]", source):
            return "comma-for-point"
        case Box(ours), Box(theirs) if ours != theirs and {ours, theirs} <= SEQUENCES:
            if replace(check, any_sequence=True).accepts(expected, actual):
                return "wrong-container"
    return "nearly" if replace(check, tolerance=NEARLY).accepts(expected, actual) else "wrong-value"


def without_repeats(results: tuple[CheckResult, ...]) -> tuple[CheckResult, ...]:
    """The results, with a message that repeats an earlier error replaced by a reference to it."""
    told, brief = set(), []
    has_lead = any(result.example or result.traceback for result in results)
    for result in results:
        cause = (result.message.get("en"), result.line, result.traceback.rpartition("\n")[2])
        if (result.traceback or result.line) and cause in told:
            result = CheckResult(result.title, False, say("same-cause"))
        elif has_lead and result.message == say("hidden"):
            result = replace(result, message=say("hidden-too"))
        brief.append(result)
        told.add(cause)
    return tuple(brief)


def behaviour(results: list[RoundResult]) -> str:
    """A key that is equal for programs that fail in the same way, however they are written."""
    traits: list[object] = []
    for result in results:
        for index in result.failures:
            expected, actual = result.round.expected[index], result.outcomes[index]
            if actual.error:
                traits.append((index, actual.error.type))
            elif is_judged_by_output(expected):
                traits.append((index, result.round.check.wrong_output(expected, actual)))
            else:
                traits.append((index, order(actual.value)))
    return fingerprint(traits)
