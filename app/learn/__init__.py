"""The learner's pages."""

from flask import Blueprint, render_template

bp = Blueprint("learn", __name__)


@bp.get("/")
def index() -> str:
    return render_template("base.html")
