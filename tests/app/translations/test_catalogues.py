import re
from collections import defaultdict
from pathlib import Path

from babel.messages import pofile
from babel.messages.extract import extract_from_dir

import app

APP = Path(app.__file__).parent
IMPORTERS = APP.parent / "exercises/importers"
REASONS = dict.fromkeys(["Reason", "BankError", "UnfitError"], (1,))
SOURCES = [("**.py", "python"), ("templates/**.html", "jinja2")]
STRICT = {"templates/**.html": {"silent": "false"}}


def forms(message):
    return tuple(filter(None, message)) if isinstance(message, tuple) else (message,)


def german():
    found = defaultdict(set)
    for file in (APP / "translations/de").glob("*.po"):
        with file.open("rb") as stream:
            for message in pofile.read_po(stream, abort_invalid=True):
                if message.id:
                    found[forms(message.id)].add(forms(message.string))
    return found


def test_every_text_has_one_german_translation_with_the_same_fields():
    used = {forms(found[2]) for found in extract_from_dir(APP, SOURCES, STRICT)}
    used |= {forms(found[2]) for found in extract_from_dir(IMPORTERS, keywords=REASONS)}
    translations = german()
    assert ("Sign out",) in used
    assert used - translations.keys() == set(), "missing"
    assert translations.keys() - used == set(), "unused"
    for english, (translation, *others) in translations.items():
        assert not others, english
        assert len(translation) == len(english) and all(translation), english
        fields = (set(re.findall(r"%\(\w+\)", text[-1])) for text in (english, translation))
        assert next(fields) == next(fields), english
