"""Undoes what keyboards and tablets do to a typed answer."""

STRAIGHT = str.maketrans("“”„«»‘’‚−–×·\u00a0\u202f", '"""""\'\'\'--**  ', "\ufeff\u200b")


def straighten(answer: str) -> str:
    return answer.translate(STRAIGHT).strip()
