"""kreide access"""

from pathlib import Path

import click

from app.cli.addresses import PORT, local_address, url_option
from app.cli.common import data_option, without_server


@click.command()
@click.argument("name", required=False)
@data_option
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="By default, the one served last."
)
@url_option
@click.option("--sign-out", is_flag=True, help="First sign the instructor out on every device.")
def access(name: str | None, data: Path, port: int | None, url: str | None, sign_out: bool) -> None:
    """Print a new sign-in link for an instructor, by default the first."""
    from app.services.people import accounts
    from app.site import site

    with without_server(data):
        everyone = accounts.instructors()
        wanted = [one for one in everyone if not name or one.name.casefold() == name.casefold()]
        if not wanted:
            names = ", ".join(one.name or "(no name)" for one in everyone)
            raise click.ClickException(f"No instructor is called {name}. There are: {names}.")
        if sign_out:
            accounts.sign_out_everywhere(wanted[0])
        url = url or (not port and site.folder.address) or local_address(port or PORT)
        click.echo(f"{url}/instructor?token={accounts.issue_link(wanted[0])}")
