"""What can I play? A photo of a hand, against the top of the pile."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.threesies.game import THREESIES
from threesomes.rules.threesies.options import LOW_TO_HIGH
from threesomes.rules.threesies.plays import legal_plays
from threesomes.vision.photo import PhotoError
from threesomes.webapp import photos
from threesomes.webapp.photos import jobs
from threesomes.webapp.table.play import load, page, to_table

blueprint = Blueprint("threesies", __name__)


@blueprint.post("/plays")
def photo(game_id: str) -> ResponseReturnValue:
    game = load(game_id, THREESIES)
    try:
        spread = photos.from_photo(jobs.uploaded(), count=None, packs=game.options["packs"], game_id=game.id)
    except PhotoError as error:
        return page(game, "threesies/table.html", error=error, at_table=True)
    photos.discard(request.form.get("spread", ""))
    return redirect(url_for(".plays", game_id=game_id, spread=spread.id, top=request.form.get("top")), 303)


@blueprint.get("/plays")
def plays(game_id: str) -> ResponseReturnValue:
    """`top` is the rank that counts on the pile. Without it, the pile is empty."""
    game, spread = load(game_id, THREESIES), photos.load(request.args.get("spread", ""))
    if spread is None:
        return to_table(game)
    pile = [rank for rank in LOW_TO_HIGH if rank == request.args.get("top")]
    is_hidden = pile == [game.options["mirror"]]
    legal = None if is_hidden or spread.fault else legal_plays(pile, spread.cards, game.options)
    return page(game, "threesies/plays.html", spread=spread, plays=legal, form=request.args)
