"""The tables, one file a topic. Importing this package registers them all."""

from app.models.attempts import Attempt
from app.models.base import Base
from app.models.desks import Bookmark, Draft, ReleasedSolution, TakenHint
from app.models.marks import Mark
from app.models.people import Classroom, Instructor, Learner, SignInLink

__all__ = [
    "Attempt",
    "Base",
    "Bookmark",
    "Classroom",
    "Draft",
    "Instructor",
    "Learner",
    "Mark",
    "ReleasedSolution",
    "SignInLink",
    "TakenHint",
]
