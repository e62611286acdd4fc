"""Pick the faulty line of a listing, and repair it."""

from functools import partial

from pydantic import Field

from exercises.folder import Folder, well_formed
from exercises.kinds import code
from exercises.toml_file import TomlFile
from graders.kinds.find_bug import FindBug, repair


class Schema(code.Schema):
    line: int = Field(ge=1)
    solution: str

    def question(self, folder: Folder) -> FindBug:
        listing = folder.text("listing.py")
        if self.line > (lines := len(listing.splitlines())):
            cause = f"listing.py has no line {self.line}: it ends with line {lines}"
            raise TomlFile(folder, "task.toml").error(["line"], cause)
        checked = self.code(folder, self.solution, partial(repair, listing, self.line))
        well_formed(checked.solution, folder.path / "listing.py")
        return FindBug(listing=listing, line=self.line, code=checked)
