"""Score a hand: seven cards in, the points and the best scrap out, with no game to set up."""

from importlib.resources import files

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.errors import RuleError, for_players
from threesomes.rules.messages import _
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.analysis import analyse
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.vision.photo import PhotoError
from threesomes.webapp import photos
from threesomes.webapp.drafts import FormDraft
from threesomes.webapp.languages import flash
from threesomes.webapp.photos import jobs

blueprint = Blueprint("hand", __name__, url_prefix="/hand")


@blueprint.get("/start")
def start() -> str:
    return render_template("threesomes/hand/ways.html")


@blueprint.route("", methods=["GET", "POST"])
def by_hand() -> ResponseReturnValue:
    """The picker, empty or holding the cards of the spread named by `?from=`."""
    begun = photos.load(request.args.get("from", ""))
    draft = FormDraft("hand", begun.id if begun else "")
    typed = draft.fields().get("cards", " ".join(codes(begun.cards)) if begun else "")
    error = None
    if request.method == "POST":
        try:
            cards = parse_cards(typed, count=TABLE_SIZE)
        except RuleError as refused:
            error = for_players(refused)
        else:
            draft.discard()
            return _to_answer(photos.from_cards(cards, count=TABLE_SIZE))
    return render_template("threesomes/hand/by_hand.html", typed=typed, draft=draft, error=error), 422 if error else 200


@blueprint.post("/photo")
def by_photo() -> ResponseReturnValue:
    try:
        return _to_answer(photos.from_photo(jobs.uploaded(), count=TABLE_SIZE))
    except PhotoError as error:
        return render_template("threesomes/hand/bad_photo.html", error=for_players(error)), 422


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    data = files("threesomes.webapp").joinpath("static", "sample.jpg").read_bytes()
    return _to_answer(photos.from_photo(data, count=TABLE_SIZE))


@blueprint.get("/<spread_id>")
def answer(spread_id: str) -> ResponseReturnValue:
    spread = photos.load(spread_id)
    if spread is None:
        flash(_("That hand is no longer kept. Enter the cards, or go back and take a photo."))
        return redirect(url_for("hand.by_hand"), 303)
    return render_template(
        "threesomes/hand/answer.html", spread=spread, analysis=None if spread.fault else analyse(spread.cards)
    )


def _to_answer(spread: photos.Spread) -> ResponseReturnValue:
    return redirect(url_for("hand.answer", spread_id=spread.id), 303)
