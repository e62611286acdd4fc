"""The files that a guest is started from."""

from pathlib import Path

LIBRARY = "usr/local/lib/python315.zip"  # where the interpreter looks


class Image:
    """The interpreter's code, and a folder with its state once it has imported some packages."""

    def __init__(self, code: Path, folder: Path) -> None:
        self.code, self.folder = code, folder
        self.memory = folder / "memory.cwasm"
        self.time_up = folder / "time-up.json"  # the bits that a signal would set in that memory
        self.root, self.fonts = folder / "root", folder / "mpl-data"
        self.library = self.root / LIBRARY
        self.mounts = {
            "/": self.root,
            "/tmp": self.root / "tmp",
            f"/{LIBRARY}/matplotlib/mpl-data": self.fonts,
        }
