"""Opening a course to a class a lesson or a section at a time."""

from dataclasses import dataclass

from sqlalchemy import bindparam, delete, select

from app.models import Pace
from app.site import db, site

# Built once, since nearly every request runs it.
OF_CLASS = select(Pace.lesson_id, Pace.sections).filter_by(classroom_id=bindparam("id"))


@dataclass(frozen=True)
class OpenSections:
    sections: dict[str, int | None]  # as in Pace, by lesson id

    def open_sections(self, lesson_id: str) -> int | None:
        """How many sections are open; None for all. In a paced class, new lessons start closed."""
        return self.sections.get(lesson_id, 0) if self.sections else None

    def has_reached(self, lesson_id: str, section: int) -> bool:
        count = self.open_sections(lesson_id)
        return count is None or section < count


def of_class(classroom_id: int) -> OpenSections:
    paced = dict(db.execute(OF_CLASS, {"id": classroom_id}).all())
    return OpenSections(paced or _unpaced())


def reached_tasks(classroom_id: int) -> set[str]:
    reached, places = of_class(classroom_id).has_reached, site.course.places
    return {task for task, (lesson, section) in places.items() if reached(lesson.id, section)}


def _unpaced() -> dict[str, int | None]:
    lessons = site.course.lessons.values()
    sections = {lesson.id: 0 if lesson.closed else None for lesson in lessons}
    return sections if 0 in sections.values() else {}


def open_up_to(classroom_id: int, changed: dict[str, int | None]) -> None:
    """Set how many sections of these lessons are open. The other lessons stay as they are."""
    before = of_class(classroom_id)
    sections = {lesson_id: before.open_sections(lesson_id) for lesson_id in site.course.lessons}
    for lesson_id, count in (sections | changed).items():
        db.merge(Pace(classroom_id=classroom_id, lesson_id=lesson_id, sections=count))
    db.commit()


def open_everything(classroom_id: int) -> None:
    db.execute(delete(Pace).filter_by(classroom_id=classroom_id))
    if _unpaced():
        open_up_to(classroom_id, dict.fromkeys(site.course.lessons))
    db.commit()
