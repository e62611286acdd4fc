"""Sorts the items of each printed set, since Python does not define their order."""

import re

STRING = r"""'(?:[^'\\\n]|\\.){,2000}+'|"(?:[^"\\\n]|\\.){,2000}+\""""
TOKEN = re.compile(rf"""{STRING}|[^][(){{}},:'"]+|.""", re.DOTALL)
NUMBER = re.compile(r"[0-9]+\.[0-9]+(?:e[-+]?[0-9]+)?")
CLOSING = {"(": ")", "[": "]", "{": "}"}
MAX_DEPTH = 50


def sort_key(text: str) -> str:
    """Equal for texts that differ only in spacing, quotes, letter case or a float's last digits."""
    text = NUMBER.sub(lambda number: f"{float(number[0]):.6g}", text.casefold())
    return "".join(text.replace('"', "'").split())


def with_sorted_sets(text: str) -> str:
    parts, at = [], 0
    while (start := text.find("{", at)) >= 0:
        group, end = sorted_group(text, start)
        parts += [text[at:start], group]
        at = end
    return "".join([*parts, text[at:]])


def sorted_group(text: str, start: int, depth: int = 0) -> tuple[str, int]:
    """The brackets that open at `start`, with the sets in them sorted, and where they end."""
    opening, at = text[start], start + 1
    items: list[list[str]] = [[]]
    while (token := TOKEN.match(text, at)) and token[0] != CLOSING[opening]:
        part, at = token[0], token.end()
        if part in CLOSING and depth < MAX_DEPTH:
            part, at = sorted_group(text, token.start(), depth + 1)
        if part == ",":
            items.append([])
        else:
            items[-1].append(part)
    texts = ["".join(item) for item in items]
    if token and opening == "{" and not any(":" in item for item in items):
        ordered = sorted((item.strip() for item in texts), key=sort_key)
        texts = [old.replace(old.strip(), new, 1) for old, new in zip(texts, ordered, strict=True)]
    return opening + ",".join(texts) + (token[0] if token else ""), at + bool(token)
