"""A spread's pictures, and the page on which one of its cards is corrected, added, moved or taken away."""

from flask import Blueprint, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.messages import _
from threesomes.rules.parsing import parse_card
from threesomes.rules.values import whole_number
from threesomes.webapp.http.navigation import local_url
from threesomes.webapp.photos import store
from threesomes.webapp.photos.letters import language_where, learn_letters, letters_of, printed_rank
from threesomes.webapp.photos.marks import overlay
from threesomes.webapp.photos.spread import Spread

blueprint = Blueprint("spreads", __name__, url_prefix="/cards/<spread_id>")
blueprint.add_app_template_global(overlay, "photo_overlay")
blueprint.add_app_template_global(printed_rank)


@blueprint.get("/<name>.jpg")
def picture(spread_id: str, name: str) -> Response:
    jpeg = store.picture(spread_id, name) or abort(404, _("That photo is no longer kept."))
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=600"})


@blueprint.route("/<int(max=9999):number>", methods=["GET", "POST"])
def correct(spread_id: str, number: int) -> ResponseReturnValue:
    back = local_url(request.args.get("back", "")) or url_for("home.index")
    spread = store.load(spread_id)
    if spread is None:
        return redirect(back, 303)
    g.letters, error = letters_of(spread.game_id), None
    if request.method == "POST":
        try:
            store.save(_corrected(spread, number), page=back)
        except RuleError as refused:
            error = for_players(refused)
        else:
            return redirect(back, 303)
    spot = spread.spot(number) or spread.unread_spot(number)
    page = render_template("spreads/correct.html", spread=spread, spot=spot, back=back, error=error)
    return page, 422 if error else 200


def _corrected(spread: Spread, number: int) -> Spread:
    if "remove" in request.form:
        return spread.without(number)
    if "group" in request.form:
        return spread.moved(number, _group(spread, request.form["group"]))
    card, spot = parse_card(request.form.get("card", "")), spread.spot(number)
    spread = spread.with_card(number, card, _group(spread, request.args.get("group", "0")))
    if spot and (letters := language_where(spot.printed, card.rank)):
        learn_letters(spread.game_id, letters)
        return spread.with_letter(spot.printed, card.rank)
    return spread


def _group(spread: Spread, given: str) -> int:
    return whole_number(given, _("The hand’s number"), 0, max(len(spread.owners) - 1, 0))
