"""Kerala 9's on the shared game pages."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game, Row
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.kerala.game import Showdown, State, over_the_limit
from threesomes.rules.kerala.scoring import LIKELY_HAND, Halving, halvings_in_reach
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.webapp.games.kerala import draft, routes
from threesomes.webapp.games.kerala.forms import hand_fields, showdown_entry
from threesomes.webapp.table.view import Figure, GameView, mean_of


class KeralaView(GameView[State, Showdown]):
    blueprint = routes.blueprint
    stylesheets = ("widgets/hands.css", "games/kerala/kerala.css")
    scripts = ("games/kerala/kerala.js",)
    over_the_limit = staticmethod(over_the_limit)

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
        played = [hand for row, _move in game.moves() if (hand := row.after.state) and player in hand.lines]
        calls = [hand for hand in played if hand.caller == player]
        return [
            Figure(_("Good calls"), _("{some} of {all}", some=sum(not hand.failed for hand in calls), all=len(calls))),
            Figure(_("Halved"), str(sum(hand.lines[player].step.halved for hand in played))),
            Figure(_("Mean hand"), mean_of([hand.lines[player].hand for hand in played])),
        ]


VIEW = KeralaView()
