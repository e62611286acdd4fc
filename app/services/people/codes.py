"""Codes that people type, and the keyed hashes that are stored in their place.

A right code is never rate-limited, however many wrong ones came from its IP address. So only
their length defeats guessing: there are 8e10 class codes and 2e16 personal ones.
"""

import hmac
import secrets

from app.models import Classroom
from app.site import site

ALPHABET = "ACDEFHJKMNPQRTUWXY34679"  # no two look alike
PERSONAL_LENGTH = 12
CLASS_LENGTH = 8


def new_personal_code() -> str:
    return _spell(secrets.randbits(256), PERSONAL_LENGTH)


def class_code(classroom: Classroom) -> str:
    return _spell(int(keyed_hash(f"class:{classroom.join_seed}"), 16), CLASS_LENGTH)


def code_hash(typed: str) -> str:
    """Equal for the same code, whatever its letter case, spaces and dashes."""
    return keyed_hash("code:" + "".join(filter(str.isalnum, typed)).upper())


def keyed_hash(secret: str) -> str:
    return hmac.digest(site.folder.key, secret.encode(), "sha256").hex()


def _spell(number: int, length: int) -> str:
    base = len(ALPHABET)
    letters = "".join(ALPHABET[number // base**place % base] for place in range(length))
    return "-".join(letters[start : start + 4] for start in range(0, length, 4))
