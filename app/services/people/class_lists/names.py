"""Telling a name from the other things that stand in a list, and putting it in speaking order."""

import re

EMAIL = re.compile(r"[^\s@<>(),;]{1,64}@[^\s@<>(),;]+\.[^\s@<>(),;]+")
# A bullet or a number before it, or an address after it
BESIDE_NAME = re.compile(
    rf"^(\d+[.):]?|[-–•*·]) (?=\w)|^\d+[.)](?=[^\W\d])|[ ,;]+[<(]?{EMAIL.pattern}[>)]?"
)
LAST_COMMA_FIRST = re.compile(r"[^,;|]+, [^,;|\d@]+(, ..\.)?")
SUFFIX = re.compile(r"(?i)(jr|sr|jun|sen|ii|iii|iv)\.?")

# Nobody is called any of these.
NOTICE = re.compile(
    r"""(?ix) ^\#|^//|^```|:(\s|\d|$)|\d\d?[./]\d\d?[./]\d\d|\d{4}-\d\d-\d\d
    |\b(\w*(klassen|kurs|schüler|teilnehmer|namens|gruppen)liste
    |(class|student|course)\ ?(list|roster)
    |max\.?\ (punkt|point)\w+
    |\w*lehrkraft|(klassen|fach|kurs)(lehr|leit)\w+|\w*durchschnitt
    |schuljahr|halbjahr|\w*semester|erstellt|gedruckt|export\w*|generated|printed|unterschrift)\b"""
)
# A surname may be one of these, so a cell must consist of them and of the fillers alone.
TALLIES = (
    "summe gesamt gesamtzahl gesamtsumme gesamtergebnis ergebnis insgesamt anzahl schüleranzahl"
    " schülerzahl teilnehmerzahl durchschnitt klassendurchschnitt mittelwert total totals subtotal"
    " sum count average mean points punkte punktzahl date datum stand seite page klasse class kurs"
    " course gruppe group roster liste list posting muted ende end"
)
FILLERS = (
    "schüler schülerinnen schülerin innen sus teilnehmer teilnehmende lernende personen einträge"
    " datensätze zeilen mädchen jungen students student learners participants rows records entries"
    " of von der des und and in the number grand overall possible mögliche maximale manual a b c d"
)
TALLY_WORDS = frozenset(TALLIES.split())
REMARK_WORDS = TALLY_WORDS | frozenset(FILLERS.split())
# Too common in names to decide alone, but a line that is set apart and has one is a title.
TITLE = re.compile(
    r"(?i)\b(\w*(klasse|kurs|schule|gymnasium|gruppe|liste)|class|course|school|group|list)\b"
)
SUMS = {"summe", "gesamt", "insgesamt", "anzahl", "durchschnitt", "total", "sum", "average"}
# Canvas names its test student in the teacher's language, and gives it a hash for a login.
CANVAS_STAND_IN = re.compile(r"(?i).*test.* [0-9a-f]{40}|test student .+")


def is_remark(text: str) -> bool:
    """A title, a total, or a row that a platform adds, such as "Points Possible"."""
    text = text.strip().lower()[:300]
    if re.match(r"[=+@-][\w+]", text):  # a name, however hostile: exports keep it as text
        return False
    if not any(map(str.isalpha, text)) or NOTICE.search(text) or text == "student, test":
        return True
    words = {word for word in re.findall(r"\w+", text) if word.isalpha()}
    is_count = bool(re.fullmatch(r"\d+ \D+|\D+, \d+", text))  # "5 students", but not "Student 5"
    return words <= REMARK_WORDS and (is_count or not words.isdisjoint(TALLY_WORDS))


def in_speaking_order(name: str, surname_first: bool = False) -> str:
    parts = [part.strip() for part in name.strip(" ,;").split(",")]
    suffixes = [part for part in parts[1:] if SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 1 and surname_first:  # the surname is one word, after any "von der"
        words = parts[0].split()
        end = next((at for at, word in enumerate(words, 1) if not word.islower()), 1)
        parts = [" ".join(words[:end]), " ".join(words[end:])]
    if len(parts) > 2 or (len(parts) == 2 and re.search(r'["=]', name)):  # not "Last, First"
        return name
    return " ".join([*reversed(parts), *suffixes]).strip()
