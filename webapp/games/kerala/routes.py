"""One player's hand from a photo, and Should I call?"""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.errors import UnreadableError
from threesomes.rules.game import PlayerId
from threesomes.rules.kerala.calling import CallAdvice, advise_call
from threesomes.rules.kerala.game import KERALA, Showdown, State, worth
from threesomes.rules.kerala.scoring import HAND_SIZE, jokers_in
from threesomes.rules.messages import _
from threesomes.rules.values import whole_number
from threesomes.vision.photo import PhotoError
from threesomes.webapp import photos
from threesomes.webapp.games.kerala import draft, every_hand
from threesomes.webapp.games.kerala.forms import hand_fields, own_hand
from threesomes.webapp.table.adviser import adviser_page
from threesomes.webapp.table.play import load, page, to_table

blueprint = Blueprint("kerala", __name__)
blueprint.register_blueprint(every_hand.blueprint)


@blueprint.post("/hands/<int:player>/photo")
def photo(game_id: str, player: PlayerId) -> ResponseReturnValue:
    """Read one player's hand, keeping what has been entered for the others."""
    game = _load_with(game_id, player)
    try:
        spread = draft.read_photo(game)
    except PhotoError as error:
        return page(game, "kerala/table.html", error=error, at_table=True)
    address = url_for(".check", game_id=game_id, player=player, spread_id=spread.id)
    draft.hold_photo(game, spread, address)
    return redirect(address, 303)


@blueprint.get("/hands/<int:player>/photo/<spread_id>")
def check(game_id: str, player: PlayerId, spread_id: str) -> ResponseReturnValue:
    """Nobody knows how many cards a hand should have, so a photo is always looked over before it counts."""
    game, spread = _load_with(game_id, player), photos.load(spread_id)
    if spread is None:
        return to_table(game)
    return page(
        game,
        "kerala/check.html",
        player=player,
        spread=spread,
        value=worth(spread.cards, game.options),
    )


@blueprint.post("/hands/<int:player>/photo/<spread_id>")
def use(game_id: str, player: PlayerId, spread_id: str) -> ResponseReturnValue:
    game, spread = _load_with(game_id, player), photos.load(spread_id)
    if spread is not None:
        draft.key_in(game, hand_fields(player, spread.cards, game.options))
        draft.put_photo_away(game)
    return to_table(game)


@blueprint.route("/call", methods=["GET", "POST"])
def call(game_id: str) -> ResponseReturnValue:
    game = load(game_id, KERALA)
    players = KERALA.still_in(game.position)

    def advise(typed: str) -> CallAdvice:
        me = request.args.get("me", type=int)
        if me is None or me not in players:
            raise UnreadableError(
                _("Tap your own name under “The others”, so that your total can be taken into account.")
            )
        sizes = [_size_held(other, game.names[other]) for other in players if other != me]
        return advise_call(own_hand(typed, game.options), sizes, game.options, game.position.totals[me])

    fields = ["me", *(f"holds-{player}" for player in players)]
    return adviser_page(
        game, "kerala/call.html", advise, fields=fields, jokers=jokers_in(game.options), players=players
    )


def _size_held(player: PlayerId, name: str) -> int:
    return whole_number(request.args.get(f"holds-{player}", HAND_SIZE), _("{name}’s cards", name=name), 1, HAND_SIZE)


def _load_with(game_id: str, player: PlayerId) -> Game[State, Showdown]:
    game = load(game_id, KERALA)
    if player not in game.position.totals:
        abort(404, _("That player is not in this game."))
    return game
