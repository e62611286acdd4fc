from tests.app.services.progress.conftest import course  # noqa: F401
