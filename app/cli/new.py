"""kreide new"""

from pathlib import Path

import click

from app.server.invocation import command


@click.command()
@click.argument("what", type=click.Choice(["course", "lesson", "task"], case_sensitive=False))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--kind", default="code", show_default=True, help="Of a task: choice, number, ...")
def new(what: str, folder: Path, kind: str) -> None:
    """Start a course, a lesson or a task that already works.

    \b
    kreide new course my-course
    kreide new lesson my-course/sorting
    kreide new task my-course/sorting/quiz --kind choice
    """
    from exercises import scaffold
    from exercises.kinds import KINDS
    from exercises.loader import is_lesson
    from exercises.toml_file import unknown

    if kind not in KINDS:
        raise click.BadParameter(unknown("kind", kind, KINDS), param_hint="--kind")
    lesson = next(filter(is_lesson, sorted(folder.parent.glob("*"))), None)
    if what == "task" and lesson:  # or the course would no longer load
        instead = command("new", "task", lesson / folder.name, "--kind", kind)
        raise click.ClickException(f"A task belongs in a lesson's folder, as in: {instead}")
    try:
        if what == "task":
            scaffold.new_task(folder, kind)
        elif what == "lesson":
            scaffold.new_lesson(folder)
        else:
            scaffold.new_course(folder)
    except OSError as error:
        raise click.ClickException(
            f"Cannot start a {what} in {folder}: {error.strerror}."
        ) from error
    click.echo("Wrote these files for you to edit:")
    for file in sorted(folder.rglob("*")):
        if file.suffix in (".md", ".py", ".toml"):
            click.echo(f"  {file}")
    click.echo(f"Then run: {command('check', folder)}")
    if what == "course":
        click.echo(f"To try it: {command('serve', folder)}")
