"""A question that was read once for each language becomes one task that has both."""

from typing import Any

from exercises.importers.bank import Keys

# The keys of a task.toml that hold text for the learner, or lists of it.
WORDING = "title statement text explanation hints item match extra guide outline"


class MismatchError(Exception):
    """The languages differ in more than their wording."""


def merged(en: Any, de: Any, key: str = "") -> Any:
    if en == de:
        return en
    if key == "answer" and isinstance(en, list) and isinstance(de, list):
        return _typed_answers(en, de)
    if key == "shuffle":  # an option refers to the others, if only one wording shows it
        return False
    if isinstance(en, dict) and isinstance(de, dict):
        return {name: merged(en.get(name, ""), de.get(name, ""), name) for name in en | de}
    if isinstance(en, list) and isinstance(de, list) and len(en) == len(de):
        return [merged(one, other, key) for one, other in zip(en, de, strict=True)]
    if isinstance(en, str) and isinstance(de, str) and key in WORDING.split():
        return {"en": en, "de": de} if en and de else en or de
    raise MismatchError


def _typed_answers(en: list[Keys], de: list[Keys]) -> list[Keys]:
    """Those of either language count. The first that fits decides, so their order matters."""
    if [one.get("score") for one in en] != [one.get("score") for one in de]:
        return sorted(en + de, key=lambda one: one.get("score", 1), reverse=True)
    answers: list[Keys] = []
    for both in zip(en, de, strict=True):
        feedback = merged(both[0].get("explanation", ""), both[1].get("explanation", ""), "text")
        first, second = (one | {"explanation": feedback} if feedback else one for one in both)
        answers += [first] if first == second else [first, second]
    return answers
