"""Who deals. The first player deals the first hand, and the deal passes to the left among those still in."""

from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.kerala.game import KERALA, Showdown, State


def next_dealer(game: Game[State, Showdown]) -> PlayerId:
    """Who deals the coming hand of a game that is not over."""
    dealer = game.setup.starter
    for row, _ in game.moves():
        dealer = row.before.after(_first_still_in(row.before, dealer))
    return _first_still_in(game.position, dealer)


def _first_still_in(position: Position[State], player: PlayerId) -> PlayerId:
    still_in = KERALA.still_in(position)
    while player not in still_in:
        player = position.after(player)
    return player
