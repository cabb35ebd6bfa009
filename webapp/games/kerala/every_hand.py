"""Every hand in one photo: each group of cards with its sum, one tap for the owners, and one for the caller."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.kerala.game import KERALA, Showdown, State
from threesomes.rules.kerala.scoring import value_of
from threesomes.vision.photo import PhotoError
from threesomes.webapp import photos
from threesomes.webapp.drafts import unsent
from threesomes.webapp.games.kerala import in_hand
from threesomes.webapp.games.kerala.forms import showdown_entry
from threesomes.webapp.games.kerala.owners import round_the_table, with_owner
from threesomes.webapp.table.play import as_seen, load, page, record, to_table

blueprint = Blueprint("every_hand", __name__, url_prefix="/hands/photo")


@blueprint.post("")
def photo(game_id: str) -> ResponseReturnValue:
    game = load(game_id, KERALA)
    if game.finished:
        return to_table(game)
    try:
        spread = round_the_table(in_hand.read_photo(game), len(_players(game)))
    except PhotoError as error:
        return page(game, "kerala/table.html", error=error, at_table=True)
    photos.save(spread)
    if "step" in request.form:  # A second photo comes without the keypad's fields, which are saved already.
        unsent.save(game.id, request.form)
    in_hand.hold(game, spread, _address(game, spread.id))
    return redirect(_address(game, spread.id), 303)


@blueprint.get("/<spread_id>")
def check(game_id: str, spread_id: str) -> ResponseReturnValue:
    game, spread = load(game_id, KERALA), photos.load(spread_id)
    held = in_hand.find(game)
    if spread is None or held is None or game.finished:
        return to_table(game)
    owners = [owner if owner in _players(game) else None for owner in spread.owners]
    return page(
        game,
        "kerala/every_hand.html",
        draft=spread.id,
        form_step=url_for("games.table", game_id=game_id).removeprefix(request.script_root),
        spread=spread,
        owners=owners,
        sums=[value_of((spot.card for spot in spread.group(group)), game.options) for group in range(len(owners))],
        called=request.args.get("caller") or unsent.saved(game.id).get("caller"),
        taken_at=held.version,
    )


@blueprint.post("/<spread_id>/owner")
def owner(game_id: str, spread_id: str) -> ResponseReturnValue:
    """The button that was tapped is named after a group, and its value is a player. With none, start again."""
    game, spread = load(game_id, KERALA), photos.load(spread_id)
    if spread is None:
        return to_table(game)
    players = _players(game)
    for group in range(len(spread.owners)):
        if (name := request.form.get(f"owner-{group}")) in players:
            spread = with_owner(spread, group, name, players)
    if "again" in request.form:
        spread = replace(spread, owners=(None,) * len(spread.owners))
    photos.save(spread)
    return redirect(_address(game, spread_id, request.form.get("caller")), 303)


@blueprint.post("/<spread_id>")
def score(game_id: str, spread_id: str) -> ResponseReturnValue:
    """The form holds every hand as the keypad's does, so whatever is amiss can be mended on the keypad."""
    game = load(game_id, KERALA)
    try:
        record(game, showdown_entry(as_seen(game).position, request.form))
    except RuleError as error:
        return page(game, "kerala/table.html", error=error, at_table=True)
    in_hand.drop(game)
    return to_table(game)


def _players(game: Game[State, Showdown]) -> list[str]:
    return [game.names[player] for player in KERALA.still_in(game.position)]


def _address(game: Game[State, Showdown], spread_id: str, caller: str | None = None) -> str:
    return url_for(".check", game_id=game.id, spread_id=spread_id, caller=caller)
