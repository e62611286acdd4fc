"""Tells a bank's format from what it holds, since two of the three are saved as .txt."""

import re
from itertools import islice

from exercises.importers import aiken
from exercises.importers.bank import MAX_BYTES, MAX_LINES, MAX_QUESTIONS, BankError, Entry
from exercises.importers.gift import read_gift
from exercises.importers.moodle_xml import read_moodle_xml
from graders.text import decode

XML = re.compile(r"\s*<(?:\?xml|quiz\b|question\b|!)")
GIFT_ANSWERS = re.compile(r"\{\s*(?:[=~#}]|(?i:T|F|TRUE|FALSE)\s*[#}]|\d*:[A-Z_]+:)")
AIKEN_OPTIONS = re.compile(r"(?im)^[ \t]*\(?A[.):].*+\s++\(?B[.):]")


def read_bank(data: bytes) -> list[Entry]:
    if len(data) > MAX_BYTES:
        raise BankError(
            "a bank may have at most %(limit)s MB; export it in parts", limit=MAX_BYTES // 1000000
        )
    if data.startswith(b"PK\3\4"):
        raise BankError("it is a zip archive or a Word file; export as Moodle XML, or save as text")
    try:
        text = decode(data).lstrip("\ufeff")
    except UnicodeError as error:
        raise BankError("it is not text in UTF-8, UTF-16 or Windows-1252") from error
    if XML.match(text):
        reader = read_moodle_xml
    elif "\0" in (text := text.replace("\xa0", " ")):  # as in text copied from a page
        raise BankError("it is not plain text: it holds a null character")
    elif text.count("\n") > MAX_LINES:
        raise BankError(
            "a bank may have at most %(limit)s lines; export it in parts", limit=MAX_LINES
        )
    elif aiken.KEY.search(text) and AIKEN_OPTIONS.search(text) and not _is_mostly_gift(text):
        reader = aiken.read_aiken
    elif "{" in text:
        reader = read_gift
    elif aiken.KEY.search(text) or AIKEN_OPTIONS.search(text):
        reader = aiken.read_aiken
    else:
        reader = None
    entries = list(islice(reader(text), MAX_QUESTIONS + 1)) if reader else []
    if not entries:
        raise BankError("it holds no question in GIFT, Aiken or Moodle XML")
    if len(entries) > MAX_QUESTIONS:
        raise BankError(
            "a bank may have at most %(limit)s questions; export it in parts", limit=MAX_QUESTIONS
        )
    return entries


def _is_mostly_gift(text: str) -> bool:
    """An Aiken question on Python may hold a {} too."""
    answers = sum(not found.endswith("}") for found in GIFT_ANSWERS.findall(text))
    return answers > len(aiken.KEY.findall(text))
