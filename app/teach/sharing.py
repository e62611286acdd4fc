"""Addresses for other devices, and their QR codes."""

from urllib.parse import urlsplit

from flask import current_app, request
from markupsafe import Markup


def is_local(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


def shared_address() -> str:
    """The URL in the instructor's browser or, if that is localhost, the one announced at start."""
    here = request.host_url.rstrip("/")
    return (is_local(here) and current_app.config["ADDRESS"]) or here


def qr_code(address: str) -> Markup:
    import segno

    # Trying all eight masks takes most of the time, and any of them scans.
    code = segno.make_qr(address, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))
