"""Say what a listing prints."""

from exercises.folder import Folder
from exercises.mistakes import wrong_programs
from exercises.schema import RunsCode, TaskSchema
from graders.kinds.predict import Predict


class Schema(TaskSchema, RunsCode):
    def question(self, folder: Folder) -> Predict:
        return Predict(
            listing=folder.python("listing.py"),
            surroundings=self.surroundings(folder),
            variants=folder.optional_python("variants.py"),
            mistakes=wrong_programs(folder),
        )
