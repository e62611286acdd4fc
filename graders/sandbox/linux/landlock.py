"""Landlock decides which files can be read. What an older kernel leaves open, seccomp closes."""

import os
import struct
from collections.abc import Iterable
from pathlib import Path

from graders.sandbox.linux.kernel import syscall

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on x86 and Arm
ASK_VERSION = PATH_BENEATH = 1
READ_FILE, READ_DIR = 1 << 2, 1 << 3

# How many rights over files each version of the interface knows.
FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16, 6: 16}
NEWEST = max(FILE_RIGHTS)
TCP = 0b11  # bind and connect, from version 4
SCOPES = 0b11  # abstract sockets and signals, from version 6


def restrict(readable: Iterable[Path], newest: int = NEWEST) -> None:
    """From now on this process and its children can read these paths and touch no others."""
    try:
        version = min(syscall(CREATE_RULESET, 0, 0, ASK_VERSION), newest)
    except OSError as error:
        raise OSError(f"Landlock is off or missing; it needs Linux 5.13 ({error})") from error
    handled = struct.pack(
        "QQQ",
        (1 << FILE_RIGHTS[version]) - 1,
        TCP if version >= 4 else 0,
        SCOPES if version >= 6 else 0,
    )
    ruleset = syscall(CREATE_RULESET, handled, len(handled), 0)
    for path in filter(Path.exists, readable):
        rights = READ_FILE | READ_DIR if path.is_dir() else READ_FILE
        beneath = os.open(path, os.O_PATH)
        syscall(ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, beneath), 0)
        os.close(beneath)
    syscall(RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
