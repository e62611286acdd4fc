"""The options and the set-up that several commands share."""

import locale
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
import platformdirs

from app.cli.addresses import chosen_database, database_option

if TYPE_CHECKING:
    from flask import Flask

    from app.models import Classroom
    from app.storage.data_folder import DataFolder
    from exercises.model import Course
    from graders.sandbox.backend import Sandbox


_folder_option = click.option(
    "--data",
    metavar="DIR",
    type=click.Path(path_type=Path),
    default=lambda: platformdirs.user_data_path("kreide", appauthor=False),
    help="Where classes and attempts are kept. By default, in your user's data folder.",
)
class_option = click.option(
    "--class", "class_name", metavar="NAME", help="Which class, where there are several."
)
course_argument = click.argument(
    "course", type=click.Path(exists=True, file_okay=False, path_type=Path), required=False
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def data_option(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options --data and --database. open_folder reads the latter."""
    return _folder_option(database_option(command))


def terminal_language() -> str:
    settings = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    setting = next(settings, None) or locale.setlocale(locale.LC_CTYPE)  # Windows sets none of them
    return "de" if setting.startswith(("de", "German")) else "en"


@contextmanager
def plain_errors(data: Path) -> Iterator[None]:
    """Report errors that the user can fix as one sentence instead of a traceback."""
    from sqlalchemy.exc import DBAPIError

    from app.errors import RefusalError
    from app.storage.database import NewerDataError
    from exercises.errors import CourseError

    database = chosen_database()
    place = database.set(query={}).render_as_string(hide_password=True) if database else data
    try:
        yield
    except (RefusalError, CourseError) as error:
        raise click.ClickException(str(error)) from error
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise click.ClickException(f"Cannot use the data in {place}: {cause}.") from error
    except NewerDataError as error:
        raise click.ClickException(f"The data in {place} needs a newer Kreide.") from error


def open_folder(data: Path) -> "DataFolder":
    from app.storage.data_folder import DataFolder

    try:
        if database := chosen_database():
            from app.cluster.postgresql import PostgresFolder

            folder = PostgresFolder(data, database)
            click.get_current_context().call_on_close(folder.connect().dispose)
            return folder
        return DataFolder(data)
    except OSError as error:
        message = f"Cannot write to the folder {data} ({error.strerror}); name another with --data."
        raise click.ClickException(message) from error


def existing_folder(data: Path) -> "DataFolder":
    from app.storage.data_folder import DATABASE

    if not (chosen_database() or (data / DATABASE).exists()):
        raise click.ClickException(f"There is no Kreide data in {data}; name it with --data.")
    return open_folder(data)


def chosen_class(name: str | None) -> "Classroom":
    from app.services.people import classes

    everyone = classes.all_classes()
    found = classes.named(name) if name else everyone[0] if len(everyone) == 1 else None
    if found is None:
        problem = f"No class is called {name}" if name else "There are several classes"
        names = ", ".join(classroom.name for classroom in everyone)
        raise click.ClickException(f"{problem}. Name one of these with --class: {names}.")
    return found


def open_course(folder: Path | None) -> "Course":
    from exercises.loader import BUNDLED, load_course

    return load_course(folder or BUNDLED)


def begin_sandbox(running: ExitStack, consequence: str) -> Callable[[], "Sandbox"]:
    """Start the sandbox in the background, and return a function that waits for it."""
    from graders.sandbox.backend import SandboxError
    from graders.sandbox.start import RetryingSandbox, starting_sandbox

    starting = running.enter_context(starting_sandbox())

    def started() -> "Sandbox":
        try:
            return starting.result()
        except SandboxError as error:
            click.secho(f"{error} {consequence}", fg="red", err=True)
            return running.enter_context(closing(RetryingSandbox(str(error))))

    return started


@contextmanager
def without_server(data: Path, create: bool = False, course: bool = False) -> Iterator["Flask"]:
    """Enter an app context on a data folder, which a server may be using at the same time.

    The course is loaded only if `course` is set, so that a broken one blocks no other command.
    """
    from app.server.bare_app import bare_app
    from exercises.model import Course
    from graders.sandbox.backend import NoSandbox

    with plain_errors(data):
        folder = open_folder(data) if create else existing_folder(data)
        lessons = open_course(folder.course) if course else Course(data, {})
        sandbox = NoSandbox("this command runs no code")
        app = bare_app(folder, lessons, sandbox, terminal_language())
        with app.app_context():
            yield app
        app.extensions["kreide"].engine.dispose()
