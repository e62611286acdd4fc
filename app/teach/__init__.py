"""The instructor's pages. Each module adds a blueprint of its own to this one."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from app.services import classes
from app.teach import progress, solutions

bp = Blueprint("teach", __name__, url_prefix="/teach")
bp.register_blueprint(progress.bp)
bp.register_blueprint(solutions.bp)


@bp.get("")
def index() -> ResponseReturnValue:
    return redirect(url_for(".progress.grid", class_id=classes.first_class().id))
