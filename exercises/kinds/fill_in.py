"""Fill the one blank in a listing."""

from functools import partial

from exercises.errors import CourseError
from exercises.folder import Folder, well_formed
from exercises.kinds import code
from graders.kinds.fill_in import BLANK, FillIn, complete


class Schema(code.Schema):
    solution: str

    def question(self, folder: Folder) -> FillIn:
        listing, file = folder.text("listing.py"), folder.path / "listing.py"
        if (blanks := listing.count(BLANK)) != 1:
            line = listing.rpartition(BLANK)[0].count("\n") + 1
            raise CourseError(file, line, f"the listing needs one blank, ____, but has {blanks}")
        checked = self.code(folder, self.solution, partial(complete, listing))
        well_formed(checked.solution, file)
        return FillIn(listing=listing, code=checked)
