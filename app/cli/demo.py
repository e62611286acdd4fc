"""kreide demo"""

from pathlib import Path

import click
from click.core import ParameterSource

from app.cli.serve import listen, serve

SHARED_WITH_SERVE = [each for each in serve.params if each.name in ("course", "port", "lan")]


@click.command(params=SHARED_WITH_SERVE)
@click.pass_context
def demo(context: click.Context, /, port: int, lan: bool, **options: object) -> None:
    """Watch a simulated class at work. Nothing is kept."""
    from tempfile import TemporaryDirectory

    from app.demo.simulation import simulating

    if context.get_parameter_source("port") is ParameterSource.DEFAULT:
        try:
            listen(port, lan).close()
        except click.ClickException:  # the port is taken, probably by a real server
            port = 0
    click.echo("This class is simulated. Open the instructor's link to watch it work.\n")
    with TemporaryDirectory(prefix="kreide-demo-", ignore_cleanup_errors=True) as folder:
        context.invoke(serve, data=Path(folder), port=port, lan=lan, beside=simulating, **options)
