"""A spread's pictures, and the page on which one of its cards is corrected, added or taken away."""

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import parse_card
from threesomes.webapp.pictures import store
from threesomes.webapp.pictures.marks import overlay
from threesomes.webapp.plumbing.navigation import local_url

blueprint = Blueprint("spreads", __name__, url_prefix="/cards/<spread_id>")
blueprint.add_app_template_global(overlay, "photo_overlay")


@blueprint.get("/<name>.jpg")
def picture(spread_id: str, name: str) -> Response:
    jpeg = store.picture(spread_id, name) or abort(404, "That photo is no longer kept.")
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=600"})


@blueprint.route("/<int(max=9999):number>", methods=["GET", "POST"])
def correct(spread_id: str, number: int) -> ResponseReturnValue:
    back = local_url(request.args.get("back", "")) or url_for("home.index")
    spread = store.load(spread_id)
    if spread is None:
        return redirect(back, 303)
    error = None
    if request.method == "POST":
        try:
            if "remove" in request.form:
                store.save(spread.without(number))
            else:
                store.save(spread.with_card(number, parse_card(request.form.get("card", ""))))
        except RuleError as refused:
            error = str(refused)
        else:
            return redirect(back, 303)
    page = render_template("spreads/correct.html", spread=spread, spot=spread.spot(number), back=back, error=error)
    return page, 422 if error else 200
