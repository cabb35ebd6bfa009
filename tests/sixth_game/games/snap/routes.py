"""A photo settles whether two cards match."""

from flask import Blueprint

from threesomes.rules.snap.game import SNAP
from threesomes.webapp import photos
from threesomes.webapp.games.snap import draft
from threesomes.webapp.photos import jobs
from threesomes.webapp.table.play import load, to_table

blueprint = Blueprint("snap", __name__)


@blueprint.post("/photo")
def photo(game_id):
    game = load(game_id, SNAP)
    draft.spread_id(game).put(photos.from_photo(jobs.uploaded(), count=2, scope=game.id).id)
    return to_table(game)
