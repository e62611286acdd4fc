"""Write freely, for the instructor to mark."""

from pydantic import Field

from exercises.folder import Folder
from exercises.schema import TaskSchema, Wording
from graders.kinds.essay import Essay


class Schema(TaskSchema):
    guide: Wording = Field(default_factory=dict)
    outline: Wording = Field(default_factory=dict)

    def question(self, folder: Folder) -> Essay:
        return Essay(self.guide, self.outline)
