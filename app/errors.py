"""The error with which the application refuses a request."""

from http import HTTPStatus

from flask_babel import gettext as _


class RefusalError(Exception):
    """The message is for the person who asked, in their language; pages, API and CLI show it."""

    def __init__(self, message: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status


def require(permitted: bool) -> None:
    if not permitted:
        raise RefusalError(_("This is not open to you at the moment."), HTTPStatus.FORBIDDEN)
