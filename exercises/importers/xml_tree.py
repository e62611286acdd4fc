"""XML as a tree that knows its lines. Entities are refused: they can explode, or read files."""

import re
from html import escape
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from exercises.importers.bank import BankError, Reason

MAX_DEPTH = 100
MAX_ELEMENTS = 2_000_000


def parse(text: str) -> Element:
    """Each <question> gets the attribute "line"."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    lines_before = text[: len(text) - len(text.lstrip())].count("\n")
    depth = elements = 0

    def refuse(cause: Reason) -> NoReturn:
        raise BankError(
            "line %(line)s: %(cause)s", line=parser.CurrentLineNumber + lines_before, cause=cause
        )

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > MAX_DEPTH or elements > MAX_ELEMENTS:
            refuse(Reason("the XML is nested too deeply, or has far too many elements"))
        if tag == "question":
            attributes["line"] = str(parser.CurrentLineNumber + lines_before)
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = lambda *_: refuse(
        Reason("the XML declares entities, as Moodle's never does")
    )
    try:
        # Text pasted from a word processor brings control characters, which XML forbids.
        parser.Parse(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", text.lstrip()), True)
    except expat.ExpatError as error:
        refuse(
            Reason("this is not well-formed XML: %(cause)s", cause=expat.ErrorString(error.code))
        )
    return builder.close()


def text_of(parent: Element, path: str = ".") -> str:
    """What an element holds, in a <text> or directly. HTML that was not escaped comes back too."""
    element = parent.find(f"{path}/text")
    if element is None:
        return parent.findtext(path, "")
    if not len(element):
        return element.text or ""
    inner = "".join(tostring(child, encoding="unicode") for child in element)
    return escape(element.text or "", quote=False) + inner


def flag(parent: Element, path: str, default: bool) -> bool:
    value = text_of(parent, path).strip().lower()
    return value not in ("0", "false") if value else default
