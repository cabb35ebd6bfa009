"""The players of a game: adjusting a score, renaming, joining late, leaving and changing seats."""

from collections.abc import Callable, Mapping
from functools import partial

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.entries import MAX_ADJUSTMENT
from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _
from threesomes.rules.values import whole_number
from threesomes.webapp import drafts
from threesomes.webapp.languages import flash
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.table.clock import now
from threesomes.webapp.table.play import apart_scope, page, submit, to_table
from threesomes.webapp.table.spellings import rename_everywhere
from threesomes.webapp.table.writing import latest_change

blueprint = Blueprint("players", __name__, url_prefix="/games/<game_id>/players")


@blueprint.get("")
def index(game_id: str) -> Response:
    return page(game_store().get(game_id), "table/players.html", apart=True)


@blueprint.post("/adjust")
def adjust(game_id: str) -> ResponseReturnValue:
    return _change(game_id, lambda game: game.add(adjustment(request.form), now(game)))


@blueprint.post("/rename")
def rename(game_id: str) -> ResponseReturnValue:
    """`whose` is "spelling" for the same person, everywhere. Otherwise somebody else takes the seat, in this game."""
    player, name = request.form.get("renamed", ""), request.form.get("name", "")

    def store(game: AnyGame) -> AnyGame:
        rename = partial(submit, game, lambda seen: seen.rename(player, name))
        return rename_everywhere(game, player, name, rename) if request.form.get("whose") == "spelling" else rename()

    return _store(game_id, store)


@blueprint.post("/join")
def join(game_id: str) -> ResponseReturnValue:
    return _change(game_id, lambda game: game.add({"join": request.form.get("newcomer", "")}, now(game)))


@blueprint.post("/leave")
def leave(game_id: str) -> ResponseReturnValue:
    return _change(game_id, lambda game: game.add({"leave": request.form.get("leaver", "")}, now(game)))


@blueprint.post("/seats")
def seats(game_id: str) -> ResponseReturnValue:
    return _change(game_id, lambda game: game.add({"seats": request.form.getlist("seat")}, now(game)))


def adjustment(form: MultiDict[str, str]) -> Mapping[str, object]:
    """The sign is a field of its own, since a phone's number pad may have no minus."""
    points = whole_number(form.get("points"), _("The points"), -MAX_ADJUSTMENT, MAX_ADJUSTMENT)
    points = -abs(points) if form.get("sign") == "-" else points
    return {"adjust": {"player": form.get("player", ""), "points": points, "reason": form.get("reason", "")}}


def _change(game_id: str, make: Callable[[AnyGame], AnyGame]) -> ResponseReturnValue:
    return _store(game_id, lambda game: submit(game, make))


def _store(game_id: str, store: Callable[[AnyGame], AnyGame]) -> ResponseReturnValue:
    game = game_store().get(game_id)
    try:
        game = store(game)
    except RuleError as error:
        return page(game, "table/players.html", apart=True, error=error)
    drafts.discard(apart_scope(game))
    flash(latest_change(game), "good")
    return to_table(game)
