"""The pages of Kerala 9's: all the hands on one screen, a hand from a photo, and Should I call?"""

from collections.abc import Mapping
from statistics import fmean

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.kerala.calling import CallAdvice, advise_call
from threesomes.rules.kerala.game import KERALA, Held, Showdown, State, cards_of, read_held, worth
from threesomes.rules.kerala.scoring import HAND_SIZE, halvings_in_reach
from threesomes.rules.options import Options
from threesomes.rules.parsing import codes
from threesomes.rules.values import whole_number
from threesomes.vision.photo import PhotoError
from threesomes.webapp import pictures
from threesomes.webapp.games.play import load, page, to_table
from threesomes.webapp.games.view import Figure, GameView
from threesomes.webapp.pictures import photos
from threesomes.webapp.plumbing import unsent
from threesomes.webapp.plumbing.shapes import BOOLEAN as BOOLEAN
from threesomes.webapp.plumbing.shapes import CARD as CARD
from threesomes.webapp.plumbing.shapes import (
    CARDS,
    NAME,
    POINTS,
    EntryShape,
    by_name,
    either,
)
from threesomes.webapp.plumbing.shapes import INTEGER as INTEGER
from threesomes.webapp.plumbing.shapes import NUMBER as NUMBER
from threesomes.webapp.plumbing.shapes import SHARE as SHARE
from threesomes.webapp.plumbing.shapes import STRING as STRING
from threesomes.webapp.plumbing.shapes import Schema as Schema
from threesomes.webapp.plumbing.shapes import array as array
from threesomes.webapp.plumbing.shapes import body as body
from threesomes.webapp.plumbing.shapes import house_rules as house_rules
from threesomes.webapp.plumbing.shapes import or_null as or_null
from threesomes.webapp.plumbing.shapes import record as record
from threesomes.webapp.plumbing.shapes import ref as ref
from threesomes.webapp.plumbing.shapes import said as said
from threesomes.webapp.plumbing.shapes import whole as whole
from threesomes.webapp.views.adviser import adviser_page

_blueprint = Blueprint("kerala", __name__)


@_blueprint.post("/hands/<int:player>/photo")
def photo(game_id: str, player: PlayerId) -> ResponseReturnValue:
    """Read one player's hand, keeping what has been entered for the others."""
    game = _load_with(game_id, player)
    try:
        spread = pictures.from_photo(photos.uploaded(), count=None, jokers=game.options["jokers"])
    except PhotoError as error:
        return page(game, "kerala/table.html", error=error, at_table=True, **VIEW.context(game))
    unsent.save(game.id, request.form)
    return redirect(url_for(".check", game_id=game_id, player=player, spread_id=spread.id), 303)


@_blueprint.get("/hands/<int:player>/photo/<spread_id>")
def check(game_id: str, player: PlayerId, spread_id: str) -> ResponseReturnValue:
    """Nobody knows how many cards a hand should have, so a photo is always looked over before it counts."""
    game, spread = _load_with(game_id, player), pictures.load(spread_id)
    if spread is None:
        return to_table(game)
    return page(game, "kerala/check.html", player=player, spread=spread, value=worth(spread.cards, game.options))


@_blueprint.post("/hands/<int:player>/photo/<spread_id>")
def use(game_id: str, player: PlayerId, spread_id: str) -> ResponseReturnValue:
    game, spread = _load_with(game_id, player), pictures.load(spread_id)
    if spread is not None:
        entered = unsent.saved(game.id).to_dict() | _hand_fields(player, spread.cards, game.options)
        unsent.save(game.id, MultiDict(entered))
        pictures.discard(spread_id)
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
        return advise_call(read_held(typed, "Your hand", game.options), sizes, game.options, game.position.totals[me])

    fields = ["me", *(f"holds-{player}" for player in players)]
    return adviser_page(game, "kerala/call.html", advise, fields=fields, jokers=game.options["jokers"], players=players)


class KeralaView(GameView[State, Showdown]):
    blueprint = _blueprint
    stylesheets = ("travellers.css",)
    scripts = ("kerala.js",)
    entry_shapes = (EntryShape("Kerala 9's: a hand", {"caller": NAME, "hands": by_name(either(POINTS, CARDS))}),)
    halvings_in_reach = staticmethod(halvings_in_reach)

    def entry(self, position: Position[State], form: MultiDict[str, str]) -> Mapping[str, object]:
        hands = {position.names[player]: _hand_in(form, position, player) for player in position.seated}
        return {"caller": form.get("caller"), "hands": {name: hand for name, hand in hands.items() if hand != ""}}

    def fields(self, game: Game[State, Showdown], row: Row[State, Showdown]) -> Mapping[str, str]:
        if row.move is None:
            return {}
        fields = {"caller": game.names[row.move.caller]}
        for shown in row.move.hands:
            fields |= _hand_fields(shown.player, shown.held, game.options)
        return fields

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


def _hand_fields(player: PlayerId, held: Held, options: Options) -> dict[str, str]:
    return {f"hand-{player}": str(worth(held, options)), f"cards-{player}": " ".join(codes(cards_of(held)))}


def _hand_in(form: MultiDict[str, str], position: Position[State], player: PlayerId) -> Held | str:
    """A player's cards if they were given, or else whatever stands in the number's field."""
    number, cards = form.get(f"hand-{player}", "").strip(), form.get(f"cards-{player}", "").strip()
    if not cards:
        return number
    name, options = position.names[player], position.options
    held = read_held(cards, f"{name}’s hand", options)
    if number and worth(read_held(number, f"{name}’s hand", options), options) != worth(held, options):
        raise IllegalError(f"{name}’s cards add up to {worth(held, options)}, not {number}. Clear one or the other.")
    return held


VIEW = KeralaView()
