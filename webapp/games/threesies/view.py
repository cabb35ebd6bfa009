"""Threesies on the shared game pages."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from threesomes.rules.engine import Game
from threesomes.rules.finishing import Finish
from threesomes.rules.game import PlayerId
from threesomes.rules.messages import _
from threesomes.rules.options import Option, Options
from threesomes.rules.threesies.game import Tally
from threesomes.rules.threesies.options import LOW_TO_HIGH, POWERS
from threesomes.rules.threesies.plays import four_in_a_row, ordinary_ranks, playable_ranks
from threesomes.webapp.games.threesies import routes
from threesomes.webapp.table.finishing import FinishingView
from threesomes.webapp.table.view import Figure


class Top(NamedTuple):
    """A rank as the top of the pile."""

    rank: str
    power: Option | None
    takes: tuple[str, ...] | None
    """The ranks that can go on it. None if that depends on the card under it."""


class ThreesiesView(FinishingView[Tally]):
    blueprint = routes.blueprint
    stylesheets = (*FinishingView.stylesheets, "games/threesies/threesies.css")
    scripts = (*FinishingView.scripts, "games/threesies/pile.js")
    ordinary_ranks = staticmethod(ordinary_ranks)
    four_in_a_row = staticmethod(four_in_a_row)

    @staticmethod
    def tops(options: Options) -> list[Top]:
        powers = {options[power.name]: power for power in POWERS}
        return [
            Top(rank, powers.get(rank), None if rank == options["mirror"] else playable_ranks([rank], options))
            for rank in LOW_TO_HIGH
        ]

    def labels(self, order: Sequence[PlayerId], options: Options) -> Mapping[PlayerId, str]:
        return dict.fromkeys(order, "") | {order[0]: _("first out"), order[-1]: _("last out")}

    def figures(self, game: Game[Tally, Finish], player: PlayerId) -> list[Figure]:
        orders = [row.after.state.order for row, _move in game.moves()]
        return [
            Figure(_("Hands"), str(sum(player in order for order in orders))),
            Figure(_("First out"), str(game.state.first_outs.get(player, 0))),
            Figure(_("Last out"), str(game.state.last_outs.get(player, 0))),
        ]


VIEW = ThreesiesView()
