"""Text in one or several languages, and the text of a file."""

import logging
from typing import TypeAlias

LANGUAGES = ("en", "de")
ENCODINGS = ("utf-8", "windows-1252", "utf-16le", "utf-16be")

# It warns of what decode() raises an error for, and of every empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

# Keyed by language. The key "" holds text that is the same in every language.
Text: TypeAlias = dict[str, str]


def pick(text: Text, language: str) -> str:
    """The text in this language, or else in the first one that it has."""
    return text.get(language) or next(iter(text.values()), "")


def decode(data: bytes) -> str:
    """The text of a file as editors and spreadsheets save it, with plain line ends."""
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = read.unicode_markup or "", read.original_encoding
    # Nearly any bytes pass for Windows-1252, but those of an image or an archive include a null.
    is_binary = encoding == "windows-1252" and "\0" in text
    if text and (is_binary or read.contains_replacement_characters or encoding not in ENCODINGS):
        raise UnicodeError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return text.replace("\r\n", "\n").replace("\r", "\n")
