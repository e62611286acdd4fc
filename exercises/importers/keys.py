"""From answers with weights, as Moodle has them, to the keys of a task that grades alike."""

import re
from collections.abc import Sequence
from decimal import Decimal

from exercises.importers.bank import MAX_ANSWERS, Answer, Keys, UnfitError, refuse_if_too_long
from graders.compare.typed import DIGITS, straighten
from graders.kinds.short_answer import pieces_of
from graders.messages import say

ANY_NUMBER = Decimal("1e300")
NUMBER = re.compile(rf"[-+]?{DIGITS}", re.IGNORECASE)
THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
# Such an option makes sense only if the others stay where they are.
REFERS_TO_OTHERS = re.compile(
    r"(?i:\b(?:the above|all above|previous|obigen?|oben|vorherigen|genannten|anteriores)\b)"
    r"|\b[A-F]\)?(?:,| (?:and|or|nor|und|oder|noch|&)) \(?[B-F]\b"
)


def percent(text: str) -> float:
    """As a weight from -1 to 1."""
    value = decimal(text.strip().replace(",", "."))
    if abs(value) > 100:
        raise UnfitError("a weight of %(weight)s percent is more than full marks", weight=value)
    return float(value / 100)


def decimal(text: str) -> Decimal:
    if len(text) > 100 or not NUMBER.fullmatch(text):
        raise UnfitError('"%(text)s" is not a number', text=text[:40])
    return Decimal(text.replace(",", "."))


def choice(answers: Sequence[Answer], several: bool, shuffle: bool = True) -> Keys:
    distinct: dict[str, Answer] = {}
    for answer in _given(answers, needs_full_marks=not several):
        twin = distinct.setdefault(answer.text, answer)
        if twin is not answer and (twin.weight != answer.weight or (several and twin.weight)):
            raise UnfitError(
                'the option "%(text)s" is there twice, and counts', text=answer.text[:40]
            )
    if len(distinct) < 2:
        raise UnfitError("it has fewer than two options")
    options = []
    for answer in distinct.values():
        option = _filled(
            text=answer.text,
            right=answer.weight > 0 if several else answer.weight == 1,
            explanation=answer.feedback,
        )
        is_plain = not several and answer.weight in (0, 1)
        options.append(option if is_plain else option | {"weight": answer.weight})
    in_order = not shuffle or any(REFERS_TO_OTHERS.search(text) for text in distinct)
    order = {"shuffle": False} if in_order else {}
    return {"kind": "choice", "several": several, **order, "option": options}


def true_false(truth: bool, on_true: str, on_false: str) -> Keys:
    options = [
        _filled(text=say("true"), right=truth, explanation=on_true),
        _filled(text=say("false"), right=not truth, explanation=on_false),
    ]
    return {"kind": "choice", "shuffle": False, "option": options}


def short_answer(answers: Sequence[Answer], match_case: bool = False) -> Keys:
    phrases = []
    for answer in _given(answers):
        refuse_if_too_long(answer.text)
        first, *rest = pieces_of(answer.text)
        phrase: Keys = {"like": answer.text} if rest else {"text": first}
        score = {} if answer.weight == 1 else {"score": max(answer.weight, 0)}
        phrases.append(phrase | score | _filled(explanation=answer.feedback))
    return {"kind": "short-answer", **_filled(match_case=match_case), "answer": phrases}


def number(answers: Sequence[Answer]) -> Keys:
    """An answer is 5, 5:0.1, 4..6 or *. Of those that hold a number, the first counts."""
    right: list[Keys] = []
    mistakes: list[Keys] = []
    praise = []
    earlier: list[tuple[Decimal, Decimal, float]] = []
    for position, answer in enumerate(_given(answers), 1):
        low, high, keys = _range(answer.text)
        if any(start <= low and high <= end for start, end, _ in earlier):
            continue
        if answer.weight < 1:
            mistakes.append(
                {"name": f"answer-{position}", **keys}
                | {"title": say("partly-right" if answer.weight > 0 else "not-right")}
                | _filled(score=max(answer.weight, 0), explanation=answer.feedback)
            )
        elif any(weight < 1 and start <= high and low <= end for start, end, weight in earlier):
            raise UnfitError(
                "an answer with less credit comes before %(text)s and overlaps it", text=answer.text
            )
        else:
            right.append(keys)
            praise.append(answer.feedback)
        earlier.append((low, high, answer.weight))
    if not right:
        raise UnfitError("an answer with less credit comes first and hides the right one")
    rest = _filled(also=right[1:], mistake=mistakes, explanation=paragraphs(*praise))
    return {"kind": "number", **right[0], **rest}


def matching(pairs: Sequence[tuple[str, str]]) -> Keys:
    """A match with no item is offered all the same."""
    if any(item and not match for item, match in pairs):
        raise UnfitError("an item has no match")
    return {
        "kind": "matching",
        **_filled(extra=[match for item, match in pairs if match and not item]),
        "pair": [{"item": item, "match": match} for item, match in pairs if item],
    }


def gaps(text: str, questions: Sequence[Keys]) -> Keys:
    """What a gap has to say of its right answer goes to the task's worked solution."""
    explanation = paragraphs(*(question.pop("explanation", "") for question in questions))
    return {"kind": "gaps", "text": text, "explanation": explanation, "gap": list(questions)}


def explained(keys: Keys, general_feedback: str) -> Keys:
    return keys | {"explanation": paragraphs(keys.get("explanation", ""), general_feedback)}


def paragraphs(*texts: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def _filled(**keys: object) -> Keys:
    return {key: value for key, value in keys.items() if value}


def _given(answers: Sequence[Answer], needs_full_marks: bool = True) -> list[Answer]:
    """Without the empty rows of a form."""
    given = [answer for answer in answers if answer.text]
    if len(given) > MAX_ANSWERS:
        raise UnfitError("it has more than %(limit)s answers", limit=MAX_ANSWERS)
    if not any(answer.weight > 0 for answer in given):
        raise UnfitError("no answer is marked as right")
    if needs_full_marks and not any(answer.weight == 1 for answer in given):
        raise UnfitError("no answer gives full marks")
    return given


def _range(text: str) -> tuple[Decimal, Decimal, Keys]:
    if text.partition(":")[0].strip() == "*":
        return -ANY_NUMBER, ANY_NUMBER, {"at_least": -ANY_NUMBER}
    parts = [part.strip() for part in re.split(r"\.\.|:", straighten(text), maxsplit=1)]
    commas = [part for part in parts if "," in part]
    if commas and all(map(THOUSANDS.fullmatch, commas)):
        point, whole = commas[0].replace(",", "."), commas[0].replace(",", "")
        raise UnfitError(
            "%(number)s may mean %(point)s or %(whole)s; write one of these",
            number=commas[0],
            point=point,
            whole=whole,
        )
    first, second = decimal(parts[0]), decimal("".join(parts[1:]) or "0")
    if ".." in text:
        low, high = sorted((first, second))
        return low, high, {"at_least": low, "up_to": high}
    margin = abs(second)
    return first - margin, first + margin, {"answer": first, **_filled(tolerance=margin)}
