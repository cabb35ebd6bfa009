"""What the watcher needs to know of a game, and how a deal becomes an entry in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final, Self

from threesomes.rules.cards import PACK, Card
from threesomes.rules.engine import Game, Row
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.pack import TURNS_A_PACK
from threesomes.rules.threesomes.scoring import SCRAP_SIZE

_RECENT_CHANGES: Final = 40
_SHOW_A_RESHUFFLE: Final = 2
"""So many scrapped cards in one deal are no mistake."""


@dataclass(frozen=True)
class Deal:
    """Seven cards that have settled as a new turn."""

    cards: tuple[Card, ...]
    seconds: float
    """When they settled."""
    missed: int = 0
    """The fewest turns that must have passed unseen before this one."""

    def entry(self, game: Game[Table, Turn]) -> dict[str, object]:
        """The turn as `Game.add` takes it. It goes to the player whose turn it is after the missed ones."""
        player = THREESOMES.to_play(game.position)
        for _ in range(self.missed):
            player = game.position.after(player)
        return {"player": game.names[player], "cards": codes(self.cards)}


@dataclass(frozen=True)
class Record:
    turns: int = 0
    last: tuple[Card, ...] = ()
    """The last seven cards on record."""
    unseen: int = 0
    """The turns since then, which were entered as points alone."""
    counted: frozenset[frozenset[Card]] = frozenset()
    """The cards of every recent turn, those that were undone, deleted or edited among them."""
    out: frozenset[Card] = frozenset()
    """The cards that have been scrapped since the last shuffle."""
    dealt: int = 0
    """The turns dealt since the last shuffle, those that the record lacks included."""
    finished: bool = False

    @classmethod
    def of(cls, game: Game[Table, Turn], left_over: Iterable[Card] = ()) -> Self:
        """`left_over` is the last turn of the game before, whose cards may still lie there."""
        pack, moves = game.state.pack, game.moves()
        entries = [getattr(change, "entry", None) for change in game.changes[-_RECENT_CHANGES:]]
        sevens = [left_over, pack.seen, *(entry.cards for entry in entries if isinstance(entry, Turn))]
        dealt = pack.turns + _unrecorded(moves)
        return cls(
            turns=len(moves),
            last=pack.seen,
            unseen=pack.unseen_turns,
            counted=frozenset(filter(None, map(frozenset, sevens))),
            out=pack.out if dealt < TURNS_A_PACK else frozenset(),
            dealt=dealt,
            finished=game.finished,
        )

    def after(self, cards: tuple[Card, ...], missed: int) -> Self:
        """The record as it will be once these cards are in it."""
        return replace(self, turns=self.turns + 1, last=cards, unseen=0, dealt=self.dealt + missed + 1)

    @property
    def reshuffle_due(self) -> bool:
        return self.dealt > 0 and self.dealt % TURNS_A_PACK == 0

    @property
    def possible(self) -> frozenset[Card]:
        return frozenset(PACK) - self.out


def turns_to_change(cards: int) -> int:
    """The fewest turns in which so many cards leave the table."""
    return -(-cards // SCRAP_SIZE)


def missed_before(row: Row[Table, Turn]) -> int:
    """The fewest turns that the record lacks just before this one, going by how many cards changed."""
    pack, turn = row.before.state.pack, row.move
    if turn is None or not turn.cards:
        return 0
    return max(0, turns_to_change(len(set(pack.seen) - set(turn.cards))) - pack.unseen_turns - 1)


def _unrecorded(moves: Iterable[tuple[Row[Table, Turn], Turn]]) -> int:
    """How many turns the table is ahead of the record's count of the pack.

    A jump adds to that. A reshuffle sets it right, whether the players reported it or the cards showed it.
    """
    ahead = 0
    for row, turn in moves:
        before, after = row.before.state.pack, row.after.state.pack
        if after.turns != before.turns % TURNS_A_PACK + 1:
            ahead = 0
        elif before.turns + ahead <= TURNS_A_PACK and len(before.come_back(turn.cards)) >= _SHOW_A_RESHUFFLE:
            ahead = (1 - after.turns) % TURNS_A_PACK
        else:
            ahead += missed_before(row)
    return ahead
