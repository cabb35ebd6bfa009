"""Every hand in one photo: each group of cards with its sum, one tap for the owners, and one for the caller."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.kerala.game import KERALA, Showdown, State
from threesomes.rules.kerala.scoring import value_of
from threesomes.vision.photo import PhotoError
from threesomes.webapp import photos
from threesomes.webapp.drafts import FormDraft
from threesomes.webapp.games.kerala import draft
from threesomes.webapp.games.kerala.forms import hand_fields, showdown_entry
from threesomes.webapp.games.kerala.owners import round_the_table, with_owner
from threesomes.webapp.languages import flash
from threesomes.webapp.storage.games import StaleError
from threesomes.webapp.table.forms import drafted
from threesomes.webapp.table.play import load, page, record_from, to_table

blueprint = Blueprint("every_hand", __name__, url_prefix="/hands/photo")


@blueprint.post("")
def photo(game_id: str) -> ResponseReturnValue:
    game = load(game_id, KERALA)
    if game.finished:
        return to_table(game)
    try:
        spread = round_the_table(draft.read_photo(game), len(_players(game)))
    except PhotoError as error:
        return page(game, "kerala/table.html", error=error, at_table=True)
    photos.save(spread)
    draft.hold_photo(game, spread, _address(game, spread.id))
    return redirect(_address(game, spread.id), 303)


@blueprint.get("/<spread_id>")
def check(game_id: str, spread_id: str) -> ResponseReturnValue:
    game, spread = load(game_id, KERALA), photos.load(spread_id)
    held = draft.held_photo(game)
    if spread is None or held is None or game.finished:
        return to_table(game)
    owners = [owner if owner in _players(game) else None for owner in spread.owners]
    groups = [[spot.card for spot in spread.group(group)] for group in range(len(owners))]
    hands: dict[str, str] = {}
    for player in KERALA.still_in(game.position):
        owned = [spot.card for spot in spread.spots if owners[spot.group] == game.names[player]]
        hands |= hand_fields(player, tuple(owned), game.options) if owned else {}
    entered = draft.keyed(game).to_dict() | _own_fields(drafted(game, game.id, request.path))
    return page(
        game,
        "kerala/every_hand.html",
        spread=spread,
        owners=owners,
        sums=[value_of(cards, game.options) for cards in groups],
        hands=hands,
        entered=entered,
        unseen=[player for player in KERALA.still_in(game.position) if f"hand-{player}" not in hands],
        all_owned=all(owner or not cards for owner, cards in zip(owners, groups, strict=True)),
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
    address = _address(game, spread_id)
    photos.save(spread, page=address)
    FormDraft(game.id, request.form.get("step", "") + address).save(request.form, address)
    return redirect(address, 303)


@blueprint.post("/<spread_id>/keypad")
def to_keypad(game_id: str, spread_id: str) -> ResponseReturnValue:
    """Carry the sums and the caller over to the keypad."""
    game = load(game_id, KERALA)
    draft.key_in(game, _keypad_fields(request.form))
    return to_table(game)


@blueprint.post("/<spread_id>")
def score(game_id: str, spread_id: str) -> ResponseReturnValue:
    """Whatever is amiss can be mended on the keypad."""
    game = load(game_id, KERALA)
    fields = _keypad_fields(request.form)
    try:
        record_from(game, lambda seen: showdown_entry(seen.position, MultiDict(fields)))
    except StaleError as error:
        return page(game, "kerala/table.html", error=error, at_table=True, form=MultiDict(fields))
    except RuleError as error:
        draft.key_in(game, fields)
        flash(error.message, "error")
    return to_table(game)


def _own_fields(form: MultiDict[str, str]) -> dict[str, str]:
    """What the player enters on this page: the caller, and the hands that the photo lacks."""
    return {name: text for name, text in form.items() if name == "caller" or name.startswith(("hand-", "cards-"))}


def _keypad_fields(form: MultiDict[str, str]) -> dict[str, str]:
    """The page's form as the keypad would hold it."""
    seen = {name.removeprefix("seen-"): text for name, text in form.items() if name.startswith("seen-")}
    return _own_fields(form) | seen


def _players(game: Game[State, Showdown]) -> list[str]:
    return [game.names[player] for player in KERALA.still_in(game.position)]


def _address(game: Game[State, Showdown], spread_id: str) -> str:
    return url_for(".check", game_id=game.id, spread_id=spread_id)
