"""How the application says no."""

from http import HTTPStatus


class RefusalError(Exception):
    """The message is for the person who asked, in their language; pages, API and CLI show it."""

    def __init__(self, message: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status
