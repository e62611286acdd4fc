"""The format that the grader and the confined process share.

A request is a length and marshalled data, which is quick to read and comes from the trusted side.

A reply is two lengths, a JSON document, and what the program printed. In the JSON, None,
booleans, numbers, strings and lists stand for themselves. Any other value is tagged:
{"kind": "tuple", "items": [...], "text": ""}, where the text is only ever shown, not compared.
A named tuple also has "names": those of its type and its fields.
"""

import json
import marshal
import struct
from typing import Any

LENGTH = struct.Struct("!I")
HEADER = struct.Struct("!II")
MARSHAL_VERSION = 4  # the two sides may run different versions of Python

MAX_VALUE = 8_000_000  # bytes of JSON
MAX_OUTPUT = 8_000_000  # bytes printed
MAX_DEPTH = 150
MAX_READS = 5000  # places in the output where input was read
MAX_PROMPTS = 30  # of those given to `input`, the ones that are reported
MAX_FRAMES = 12
MAX_MESSAGE = 500
BIG_INT = 2**1000  # from here on an int is tagged, since no float can stand in for it

# How a step can end other than by an exception. No class can be defined under these names.
TIME_OUT = "time-out"
CRASH = "crash"
TOO_LARGE = "too-large"

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def request(data: Any) -> bytes:
    body = marshal.dumps(data, MARSHAL_VERSION)
    return LENGTH.pack(len(body)) + body


def pack(document: object, output: bytes = b"") -> bytes:
    body = _to_json(document).encode()
    return HEADER.pack(len(body), len(output)) + body + output


def are_plain(items: list[Any]) -> bool:
    """Whether the items need no encoding, which saves time on long lists of numbers."""
    types = set(map(type, items))
    return types <= {float, str, bool} or (types <= {int, float} and max(map(abs, items)) < BIG_INT)
