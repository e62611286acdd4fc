"""Says what went wrong in a round, as far as the learner may know."""

import re
from dataclasses import replace

from graders.compare.contrast import contrast_texts, contrast_values
from graders.compare.printed import Difference
from graders.compare.values import SEQUENCES, order
from graders.messages import say
from graders.programs.checks import Check, is_judged_by_output
from graders.programs.excerpt import SPARE
from graders.programs.trial import RoundResult
from graders.runtimes.python.calls import words
from graders.runtimes.python.errors import UNDEFINED_NAME, blamed_line, explain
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
        return CheckResult(check.title, False, on_hidden(result, source))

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

    if actual.error and not check.has_same_result(expected, actual):
        ours, theirs = expected.error, actual.error
        if not (ours and ours.type in check.counts_as(theirs)):
            example = with_expected(example, result_of(expected), expected, check)
            failed = replace(failure(check.title, theirs, source), example=example)
            is_other = ours and theirs.lines and not actual.fatal
            return replace(failed, message=say("other-exception")) if is_other else failed
    message, (expected_text, actual_text) = what_differs(expected, actual, check, source)
    example = with_expected(example, expected_text, expected, check)
    return CheckResult(check.title, False, message, replace(example, actual=actual_text))


def on_hidden(result: RoundResult, source: str) -> Text:
    """A name is taken from the calls, never from the program's error, which could hold one."""
    first = result.failures[0]
    error, names = result.outcomes[first].error, result.round.steps[first].names or ()
    if error and error.type == UNDEFINED_NAME and (missing := set(names) - words(source)):
        return say("hidden-undefined", name=min(missing))
    return say("hidden")


def with_expected(example: Example, text: str, expected: Outcome, check: Check) -> Example:
    is_worded = expected.value is None
    return replace(
        example, expected=text, translations=check.translations(text) if is_worded else {}
    )


def what_differs(
    expected: Outcome, actual: Outcome, check: Check, source: str
) -> tuple[Text, tuple[str, str]]:
    """The message, and what to show as expected and as actual."""
    if expected.error and actual.error and check.wrong_message(expected.error, actual.error):
        return say("other-message"), contrast_texts(expected.error.message, actual.error.message)
    if is_judged_by_output(expected) and (lines := check.wrong_output(expected, actual)):
        return say(wrong_output(*lines, actual, check)), contrast_lines(lines)
    if check.has_same_result(expected, actual) and (file := check.wrong_file(expected, actual)):
        name, lines = file
        wording = "file-missing" if name not in actual.files else "file-differs"
        return say(wording, name=shorten(name, 80)), contrast_lines(lines)
    wording = mismatch(expected, actual, check, source)
    if expected.error:
        return say(wording), (result_of(expected), show(actual.value))
    return say(wording), contrast_values(expected.value, actual.value, check.agree)


def contrast_lines(lines: Difference) -> tuple[str, str]:
    return contrast_texts(lines[0] or "", lines[1] or "")


def failure(title: Text, error: Error, source: str) -> CheckResult:
    # Where time ran out is chance, and the same answer should get the same words.
    traceback = "" if error.fatal else error.traceback
    line = blamed_line(error, source)
    return CheckResult(title, False, explain(error, source), traceback=traceback, line=line)


def result_of(outcome: Outcome) -> str:
    if outcome.error:
        return f"raise {outcome.error.type}"
    return shorten(outcome.output.rstrip()) if is_judged_by_output(outcome) else show(outcome.value)


def wrong_output(ours: str | None, theirs: str | None, actual: Outcome, check: Check) -> str:
    if not actual.output.strip():
        return "no-output" if actual.value is None else "return-for-print"
    if ours is None:
        return "extra-line"
    if theirs is None:
        return "missing-line" if check.loose or check.any_order else "ends-early"
    if not (ours and theirs):
        return "empty-line" if ours else "no-empty-line"
    return "contradiction" if ours in actual.output.splitlines() else "wrong-line"


def mismatch(expected: Outcome, actual: Outcome, check: Check, source: str) -> str:
    if expected.error:
        return "should-raise"
    if expected.value is None:
        return "needless-return"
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
                is_large = actual.size > SPARE
                traits.append((index, show(actual.value) if is_large else order(actual.value)))
            if file := result.round.check.wrong_file(expected, actual):
                traits.append(file)
    return fingerprint(traits)
