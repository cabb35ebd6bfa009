"""The pages of Kerala 9's: all the hands on one screen, a hand from a photo, and Should I call?"""

from collections.abc import Mapping
from statistics import fmean

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.errors import UnreadableError
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.kerala.calling import CallAdvice, advise_call
from threesomes.rules.kerala.game import KERALA, YOUR_HAND, Showdown, State, read_held, worth
from threesomes.rules.kerala.scoring import HAND_SIZE, LIKELY_HAND, Halving, halvings_in_reach, jokers_in
from threesomes.rules.options import Options
from threesomes.rules.values import whole_number
from threesomes.vision.photo import PhotoError
from threesomes.webapp import photos
from threesomes.webapp.games.kerala import draft, every_hand
from threesomes.webapp.games.kerala.forms import hand_fields, showdown_entry
from threesomes.webapp.http.shapes import CARDS, NAME, POINTS, EntryShape, by_name, either
from threesomes.webapp.table.adviser import adviser_page
from threesomes.webapp.table.play import load, page, to_table
from threesomes.webapp.table.view import Figure, GameView

_blueprint = Blueprint("kerala", __name__)
_blueprint.register_blueprint(every_hand.blueprint)


@_blueprint.post("/hands/<int:player>/photo")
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


@_blueprint.get("/hands/<int:player>/photo/<spread_id>")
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


@_blueprint.post("/hands/<int:player>/photo/<spread_id>")
def use(game_id: str, player: PlayerId, spread_id: str) -> ResponseReturnValue:
    game, spread = _load_with(game_id, player), photos.load(spread_id)
    if spread is not None:
        draft.key_in(game, hand_fields(player, spread.cards, game.options))
        draft.put_photo_away(game)
    return to_table(game)


@_blueprint.route("/call", methods=["GET", "POST"])
def call(game_id: str) -> ResponseReturnValue:
    game = load(game_id, KERALA)
    players = KERALA.still_in(game.position)

    def advise(typed: str) -> CallAdvice:
        me = request.args.get("me", type=int)
        if me is None or me not in players:
            raise UnreadableError("Tap your own name under “The others”, so that your total can be taken into account.")
        sizes = [
            whole_number(request.args.get(f"holds-{other}", HAND_SIZE), f"{game.names[other]}’s cards", 1, HAND_SIZE)
            for other in players
            if other != me
        ]
        return advise_call(read_held(typed, YOUR_HAND, game.options), sizes, game.options, game.position.totals[me])

    fields = ["me", *(f"holds-{player}" for player in players)]
    return adviser_page(
        game, "kerala/call.html", advise, fields=fields, jokers=jokers_in(game.options), players=players
    )


class KeralaView(GameView[State, Showdown]):
    blueprint = _blueprint
    stylesheets = ("widgets/hands.css",)
    scripts = ("games/kerala/kerala.js",)
    entry_shapes = (EntryShape("Kerala 9's: a hand", {"caller": NAME, "hands": by_name(either(POINTS, CARDS))}),)

    def entry(self, position: Position[State], form: MultiDict[str, str]) -> Mapping[str, object]:
        return showdown_entry(position, form)

    def fields(self, game: Game[State, Showdown], row: Row[State, Showdown]) -> Mapping[str, str]:
        if row.move is None:
            return {}
        fields = {"caller": game.names[row.move.caller]}
        for shown in row.move.hands:
            fields |= hand_fields(shown.player, shown.held, row.before.options)
        return fields

    @staticmethod
    def halvings_in_reach(total: int, options: Options) -> tuple[Halving, ...]:
        """Only those that a likely hand reaches."""
        return halvings_in_reach(total, options, up_to=LIKELY_HAND)

    def context(self, game: Game[State, Showdown]) -> Mapping[str, object]:
        return {"held_photo": draft.held_photo(game)}

    def figures(self, game: Game[State, Showdown], player: PlayerId) -> list[Figure]:
        played = [hand for row, _ in game.moves() if (hand := row.after.state) and player in hand.lines]
        calls = [hand for hand in played if hand.caller == player]
        return [
            Figure("Good calls", f"{sum(not hand.failed for hand in calls)} of {len(calls)}"),
            Figure("Halved", str(sum(hand.lines[player].step.halved for hand in played))),
            Figure("Mean hand", f"{fmean(hand.lines[player].hand for hand in played):.1f}" if played else "–"),
        ]


def _load_with(game_id: str, player: PlayerId) -> Game[State, Showdown]:
    game = load(game_id, KERALA)
    if player not in game.position.totals:
        abort(404, "That player is not in this game.")
    return game


VIEW = KeralaView()
