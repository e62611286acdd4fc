"""The options that name a database, a broker or a public address."""

from collections.abc import Callable
from importlib.util import find_spec
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, urlsplit

import click

if TYPE_CHECKING:
    from sqlalchemy import URL

PORT = 8000
DEFAULT_PORTS = {"http": ":80", "https": ":443"}

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def local_address(port: int) -> str:
    return f"http://127.0.0.1:{port}"


def _split(text: str, example: str, *schemes: str) -> SplitResult:
    """Parse a URL with one of these schemes. The error omits the URL: it may hold a password."""
    try:
        parts = urlsplit(text)
        if parts.scheme in schemes and text.startswith(f"{parts.scheme}://") and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise click.BadParameter(f"it must look like {example}")


def _require_extra(module: str) -> None:
    if not find_spec(module):
        raise click.BadParameter('it needs the cluster extra: pip install ".[cluster]" in a clone')


def _database(text: str) -> None:
    from sqlalchemy import make_url

    example = "postgresql://user:password@host/name, with @ : / in the password as %40 %3A %2F"
    parts = _split(text, example, "postgresql", "postgres", "postgresql+psycopg")
    if parts.netloc.count("@") > 1:  # or a part of the password would be reported as the host
        raise click.BadParameter(f"it must look like {example}")
    _require_extra("psycopg")
    click.get_current_context().meta["database"] = make_url(text)


def chosen_database() -> "URL | None":
    """The current command's --database. None means SQLite, in the data folder."""
    context = click.get_current_context(silent=True)
    return context.meta.get("database") if context else None


def _broker(text: str) -> str:
    example = "redis://host:6379/0"
    parts = _split(text, example, "redis", "rediss")
    if not parts.hostname or parts.path.strip("/0123456789"):
        raise click.BadParameter(f"it must look like {example}")
    _require_extra("celery")
    return text


def _public(text: str) -> str:
    parts = _split(text, "https://kreide.example.org", "https", "http")
    if not parts.hostname or parts.username or parts.path.strip("/") or parts.query:
        raise click.BadParameter("Kreide needs a host of its own, like https://kreide.example.org")
    # Normalise as browsers do: lower case, no default port, and an IDNA host name.
    host = parts.netloc.lower().removesuffix(DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host.encode('idna').decode()}"


def _env_option(variable: str, read: Callable[[str], object], about: str, **more: Any) -> Decorator:
    """An option that an environment variable may set too."""

    def callback(_context: object, _option: object, text: str) -> object:
        try:
            return read(text.strip()) if text else None
        except ValueError as error:
            raise click.BadParameter("this is not a valid address") from error

    more = {"metavar": "URL", "envvar": variable, "show_envvar": True, **more}
    name = variable.replace("KREIDE_", "--").lower()
    return click.option(name, callback=callback, help=about, **more)


database_option = _env_option(
    "KREIDE_DATABASE",
    _database,
    "Keep classes and attempts in PostgreSQL: postgresql://user@host/name.",
    expose_value=False,
)
broker_option = _env_option(
    "KREIDE_BROKER", _broker, "The Redis through which servers reach workers: redis://host:6379/0."
)
url_option = _env_option("KREIDE_URL", _public, "The public address, behind a reverse proxy.")
proxy_option = _env_option(
    "KREIDE_PROXY",
    lambda text: str(ip_address(text)),
    "With --url, where the reverse proxy connects from. By default, this machine.",
    metavar="IP",
    default="127.0.0.1",
)
