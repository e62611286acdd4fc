"""Being served under a public address, behind a reverse proxy."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response

HTTPS_ONLY_SECONDS = 365 * 24 * 3600


def publish(app: Flask, url: str) -> None:
    """Treat every request as made to `url`, whatever host and scheme the proxy reports."""
    public, serve = urlsplit(url), app.wsgi_app

    def as_public(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ |= {"wsgi.url_scheme": public.scheme, "HTTP_HOST": public.netloc}
        return serve(environ, start_response)

    app.wsgi_app = as_public  # type: ignore[method-assign]
    app.config["ADDRESS"] = url
    if public.scheme == "https":
        app.config["SESSION_COOKIE_SECURE"] = True
        app.after_request(_insist_on_https)


def trusting(proxy: str) -> dict[str, Any]:
    """Waitress settings that trust X-Forwarded-For from this proxy only, for per-IP rate limits."""
    return {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"}


def _insist_on_https(response: Response) -> Response:
    response.headers["Strict-Transport-Security"] = f"max-age={HTTPS_ONLY_SECONDS}"
    return response
