"""How importing, exporting, erasing and backing up grow with the class. In CPU seconds."""

import random
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from app.backups import restoring, saving
from app.class_lists import reader
from app.cli.common import without_server
from app.models import Attempt
from app.models.attempts import verdict_columns
from app.services import classes, gradebook, layouts, records, rosters
from app.site import db, site
from app.teach.sharing import qr_code
from graders.verdict import CheckResult, Verdict

SIZES = [(300, 10_000), (3_000, 100_000)]  # learners and attempts


def add_attempts(learners: int, count: int) -> None:
    rng, tasks = random.Random(0), list(site.course.tasks)
    checks = (CheckResult(title={"en": "trains the model"}, passed=False),) * 5
    graded = verdict_columns(Verdict(score=0.5, checks=checks))
    rows = [
        graded
        | {"learner_id": rng.randint(1, learners), "task_id": rng.choice(tasks), "key": str(key)}
        | {"task_version": "1", "variant": 1, "answer": f"w -= {rng.random()} * x\n" * 15}
        for key in range(count)
    ]
    db.execute(insert(Attempt), rows)
    db.commit()


def measure(folder: Path, learners: int, attempts: int) -> dict[str, float]:
    seconds = {}

    def timed(name: str, work: Callable[[], object]) -> None:
        start = time.process_time()
        work()
        seconds[name] = time.process_time() - start

    def restore() -> None:
        with (folder / "backup.zip").open("rb") as file, restoring.unpacked(file) as contents:
            restoring.restore(contents, site.folder, site.engine)

    listed = "Nachname;Vorname;ID;E-Mail\n" + "".join(
        f"Roth{n};Ada;{n:06};{n}@school.example\n" for n in range(learners)
    )
    with without_server(folder / "data", create=True, course=True):
        room = classes.first_class()
        for name in ("import a list", "import it again"):
            timed(name, lambda: rosters.enrol(room, reader.read(listed.encode()).entries))
        timed(
            "QR codes", lambda: [qr_code(f"http://10.0.0.1/card#{n:14}") for n in range(learners)]
        )
        add_attempts(learners, attempts)
        layouts.workbook(gradebook.of_class(classes.create("to load openpyxl")))
        timed("export CSV", lambda: layouts.plain(gradebook.of_class(room)))
        timed("export .xlsx", lambda: layouts.workbook(gradebook.of_class(room)))
        timed("erase a learner", lambda: records.erase(classes.learners(room)[0]))
        timed("back up", lambda: saving.save(site.folder, site.engine, folder / "backup.zip"))
        timed("restore", restore)
    return seconds


if __name__ == "__main__":
    results = []
    for size in SIZES:
        with TemporaryDirectory() as scratch:
            results.append(measure(Path(scratch), *size))
    small, large = results
    for name in small:
        print(
            f"| {name} | {small[name]:.2f} | {large[name]:.2f} | {large[name] / small[name]:.1f} |"
        )
