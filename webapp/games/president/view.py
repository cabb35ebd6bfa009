"""The pages of President: the finishing order, the next deal, and What beats this?"""

from collections.abc import Mapping, Sequence
from statistics import fmean

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from threesomes.rules.engine import Game
from threesomes.rules.finishing import Finish
from threesomes.rules.game import PlayerId
from threesomes.rules.options import Options
from threesomes.rules.parsing import parse_cards
from threesomes.rules.president.game import PRESIDENT, Ranking, next_deal, titles
from threesomes.rules.president.plays import beating, best_cards
from threesomes.webapp.table.adviser import adviser_page
from threesomes.webapp.table.finishing import FinishingView
from threesomes.webapp.table.play import load
from threesomes.webapp.table.view import Figure

_blueprint = Blueprint("president", __name__)


@_blueprint.route("/plays", methods=["GET", "POST"])
def plays(game_id: str) -> ResponseReturnValue:
    game = load(game_id, PRESIDENT)
    packs = game.options["packs"]

    def advise(typed: str) -> Mapping[str, object]:
        lead = parse_cards(request.args.get("lead", ""), packs=packs, what="the lead")
        hand = parse_cards(typed, packs=packs, what="your hand")
        return {"lead": lead, "plays": beating(lead, hand, packs), "best": best_cards(hand, 2)}

    return adviser_page(game, "president/plays.html", advise, fields=["lead"])


class PresidentView(FinishingView[Ranking]):
    blueprint = _blueprint

    def labels(self, order: Sequence[PlayerId], options: Options) -> Mapping[PlayerId, str]:
        return titles(order, options)

    def context(self, game: Game[Ranking, Finish]) -> Mapping[str, object]:
        return {"deal": next_deal(game.position)}

    def figures(self, game: Game[Ranking, Finish], player: PlayerId) -> list[Figure]:
        orders = [order for row, _ in game.moves() if player in (order := row.after.state.order)]
        return [
            Figure(game.options["president"], str(sum(order[0] == player for order in orders))),
            Figure(game.options["scum"], str(sum(order[-1] == player for order in orders))),
            Figure("Mean place", f"{fmean(order.index(player) + 1 for order in orders):.1f}" if orders else "–"),
        ]


VIEW = PresidentView()
