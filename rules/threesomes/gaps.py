"""Turns that were played and not recorded. Each becomes a gap in the log, which keeps its player's place."""

from collections.abc import Mapping
from typing import Final

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn

GAP: Final[Mapping[str, object]] = {"missed": True}
"""The entry for one missed turn. Editing it into a turn fills it, and deleting it dismisses it."""


def fewest_missed(position: Position[Table], cards: tuple[Card, ...]) -> int:
    """How many turns must have gone unrecorded for these seven cards to come next."""
    pack, count = position.state.pack, 0
    while pack.has_skipped(cards):
        pack, count = pack.after_unseen_turn(), count + 1
    return count


def may_have_missed(game: Game[Table, Turn], cards: tuple[Card, ...]) -> bool:
    """Whether to ask whose turn these cards are: too many have changed, or a gap hides how many should have."""
    last = next((row for row in reversed(game.rows) if row.move is not None), None)
    return bool(last and last.missing) or fewest_missed(game.position, cards) > 0


def missed_before(position: Position[Table], cards: tuple[Card, ...], player: PlayerId) -> int:
    """How many turns went unrecorded, now that the players have said whose these cards are."""
    seated, fewest = position.seated, fewest_missed(position, cards)
    seats_on = seated.index(player) - seated.index(THREESOMES.to_play(position))
    return fewest + (seats_on - fewest) % len(seated)
