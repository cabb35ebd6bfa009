"""President on the shared game pages."""

from collections.abc import Mapping, Sequence

from threesomes.rules.engine import Game
from threesomes.rules.finishing import Finish
from threesomes.rules.game import PlayerId
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.rules.president.game import Ranking, next_deal, title_for, titles
from threesomes.webapp.games.president import routes
from threesomes.webapp.table.finishing import FinishingView
from threesomes.webapp.table.view import Figure, mean_of


class PresidentView(FinishingView[Ranking]):
    blueprint = routes.blueprint
    title_for = staticmethod(title_for)

    def labels(self, order: Sequence[PlayerId], options: Options) -> Mapping[PlayerId, str]:
        return titles(order, options)

    def context(self, game: Game[Ranking, Finish]) -> Mapping[str, object]:
        return {"deal": next_deal(game.position)}

    def figures(self, game: Game[Ranking, Finish], player: PlayerId) -> list[Figure]:
        orders = [order for row, _move in game.moves() if player in (order := row.after.state.order)]
        return [
            Figure(title_for("president", game.options), str(sum(order[0] == player for order in orders))),
            Figure(title_for("scum", game.options), str(sum(order[-1] == player for order in orders))),
            Figure(_("Mean place"), mean_of([order.index(player) + 1 for order in orders])),
        ]


VIEW = PresidentView()
