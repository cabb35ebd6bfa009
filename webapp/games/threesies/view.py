"""The pages of Threesies: the finishing order, and What can I play?"""

from collections.abc import Mapping, Sequence

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.finishing import Finish
from threesomes.rules.game import PlayerId
from threesomes.rules.options import Options
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesies.game import THREESIES, Tally
from threesomes.rules.threesies.plays import demand, hides_what_counts, legal_plays, ordinary_ranks
from threesomes.webapp.table.adviser import adviser_page
from threesomes.webapp.table.finishing import FinishingView
from threesomes.webapp.table.play import load
from threesomes.webapp.table.view import Figure

_blueprint = Blueprint("threesies", __name__)


@_blueprint.route("/plays", methods=["GET", "POST"])
def plays(game_id: str) -> ResponseReturnValue:
    game = load(game_id, THREESIES)
    top_cards = " ".join(filter(None, (request.values.get("under"), request.values.get("pile"))))

    def advise(typed: str) -> Mapping[str, object]:
        pile = parse_cards(top_cards, packs=game.options["packs"], what="the pile")
        hand = parse_cards(typed, packs=game.options["packs"], what="your hand")
        if hides_what_counts(pile, game.options) and "whole" not in request.args:
            return {"pile": pile, "plays": None}
        return {"pile": pile, "demand": demand(pile, game.options), "plays": legal_plays(pile, hand, game.options)}

    return adviser_page(game, "threesies/plays.html", advise, fields=["pile", "under", "whole"], pile=top_cards)


class ThreesiesView(FinishingView[Tally]):
    blueprint = _blueprint
    ordinary_ranks = staticmethod(ordinary_ranks)

    def labels(self, order: Sequence[PlayerId], options: Options) -> Mapping[PlayerId, str]:
        return dict.fromkeys(order, "") | {order[0]: "first out", order[-1]: "last out"}

    def figures(self, game: Game[Tally, Finish], player: PlayerId) -> list[Figure]:
        orders = [row.after.state.order for row, _ in game.moves()]
        return [
            Figure("Hands", str(sum(player in order for order in orders))),
            Figure("First out", str(game.state.first_outs.get(player, 0))),
            Figure("Last out", str(game.state.last_outs.get(player, 0))),
        ]


VIEW = ThreesiesView()
