"""The page that tries what a phone can do, and writes a report. Its script is static/camera/checkup.js."""

from importlib.metadata import version

from flask import Blueprint, render_template

from threesomes.webapp.photos.jobs import SAMPLE_CARDS

blueprint = Blueprint("checkup", __name__)


@blueprint.get("/check")
def page() -> str:
    return render_template("help/checkup.html", cards=SAMPLE_CARDS, version=version("threesomes"))
