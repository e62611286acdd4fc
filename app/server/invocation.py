"""Commands to suggest, written so that they can be pasted into the user's terminal."""

import os
import shlex


def command(*arguments: object) -> str:
    """A command line that runs Kreide: through run.py if it was started so, else as `kreide`."""
    script = os.environ.get("KREIDE_SCRIPT")
    start = ["python" if os.name == "nt" else "python3", script] if script else ["kreide"]
    words = [*start, *map(str, arguments)]
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(words)
    return shlex.join(words)
