"""Puts the web application together."""

from typing import Any

from flask import Flask
from sqlalchemy import Engine
from werkzeug.routing import IntegerConverter

from app import access, api, assets, auth, error_pages, language, learn, security, teach
from app.backups import saving
from app.data_folder import DataFolder
from app.database import migrate
from app.services.accounts import SIGN_IN_LIFETIME
from app.services.queue import GradingQueue
from app.site import Queue, Site, close_session
from exercises.model import Course
from graders.sandbox.backend import Sandbox


class IdConverter(IntegerConverter):
    regex = "[0-9]{1,9}"  # a longer number would overflow a database's integer


def open_data(folder: DataFolder) -> Engine:
    """A backup precedes each migration."""
    engine = folder.connect()
    migrate(engine, lambda old: saving.keep(folder, old, "before-upgrade"))
    return engine


def _queue(app: Flask) -> Queue:
    if not app.config["BROKER"]:
        return GradingQueue(app)
    from app.cluster.queue import WorkerQueue

    return WorkerQueue(app)


def create_app(
    folder: DataFolder, course: Course, sandbox: Sandbox, broker: str | None = None, **config: Any
) -> Flask:
    """Whoever serves the app also enters its site.queue."""
    app = Flask("app", static_url_path=assets.static_url_path())
    app.config.update(
        **security.keyed_settings(folder.key),
        PERMANENT_SESSION_LIFETIME=SIGN_IN_LIFETIME,
        # Or a slow response could bring back the cookie of someone who has just signed out.
        SESSION_REFRESH_EACH_REQUEST=False,
        BROKER=broker,
        TERMINAL_LANGUAGE="en",
        ADDRESS=None,  # the one to give to learners, once it is being served
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.url_map.converters["int"] = IdConverter
    engine = open_data(folder)
    app.extensions["kreide"] = Site(folder, engine, course, sandbox, _queue(app))
    app.jinja_env.globals["site"] = app.extensions["kreide"]
    app.teardown_appcontext(close_session)

    # Access comes before security, so that an expired sign-in is not taken for a stale form.
    for part in (language, access, security, error_pages, assets):
        part.init_app(app)
    app.config.update(config)
    for blueprint in (auth.bp, learn.bp, teach.bp, api.bp):
        app.register_blueprint(blueprint)
    return app
