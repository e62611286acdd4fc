"""Text in one or several languages, and the text of a file."""

from typing import TypeAlias

LANGUAGES = ("en", "de")

# Keyed by language. The key "" holds text that is the same in every language.
Text: TypeAlias = dict[str, str]


def pick(text: Text, language: str) -> str:
    """The text in this language, or else in the first one that it has."""
    return text.get(language) or next(iter(text.values()), "")


def decode(data: bytes) -> str:
    """The text of a file as editors and spreadsheets save it, with plain line ends."""
    import charset_normalizer

    encodings = ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1).best()
    if match is None:
        raise UnicodeError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
