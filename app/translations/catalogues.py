"""The catalogues: <language>/<area>.po, read as they are, with no compile step."""

import io
from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.support import Translations

FOLDER = Path(__file__).parent


@cache
def catalogue(language: str) -> Translations:
    merged = Catalog(locale=language, fuzzy=False)
    for file in sorted(FOLDER.glob(f"{language}/*.po")):
        for message in pofile.read_po(io.BytesIO(file.read_bytes()), abort_invalid=True):
            if message.id:
                merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    return Translations(io.BytesIO(compiled.getvalue()))
