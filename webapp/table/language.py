"""The page on which a phone chooses its language."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.webapp.http.identity import COOKIE_LIFE
from threesomes.webapp.http.navigation import local_url
from threesomes.webapp.languages.choosing import COOKIE, LANGUAGES

blueprint = Blueprint("language", __name__)


@blueprint.route("/language", methods=["GET", "POST"])
def choose() -> ResponseReturnValue:
    back = local_url(request.args.get("back")) or url_for("home.index")
    if request.method == "GET":
        return render_template("help/language.html", back=back)
    response = redirect(back, 303)
    if (code := request.form.get("language", "")) in LANGUAGES:
        response.set_cookie(COOKIE, code, COOKIE_LIFE, samesite="Lax")
    else:
        response.delete_cookie(COOKIE)
    return response
