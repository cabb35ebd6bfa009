"""What the watcher needs to know of a game, and how a deal becomes an entry in it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Final, Self

from threesomes.rules.cards import PACK, Card
from threesomes.rules.engine import Game, Row
from threesomes.rules.game import StoredCard
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.game import Table, Turn
from threesomes.rules.threesomes.gaps import GAP, fewest_missed
from threesomes.rules.threesomes.pack import TURNS_A_PACK
from threesomes.rules.threesomes.scoring import SCRAP_SIZE

_RECENT_CHANGES: Final = 40
_SHOW_A_RESHUFFLE: Final = 2
"""So many scrapped cards in one deal are no mistake."""


@dataclass(frozen=True)
class Deal:
    """Seven cards that have settled as a new turn."""

    cards: tuple[StoredCard, ...]
    seconds: float
    """When they settled."""
    missed: int = 0
    """The fewest turns that must have passed unseen before this one."""
    certain: bool = True
    """No more than those can have, so it is known whose turn this is."""

    def entries(self) -> list[Mapping[str, object]]:
        """A gap for each missed turn, and then this one, as `Game.add` takes them. All go to whoever is due."""
        return [*[GAP] * self.missed, {"cards": codes(self.cards)}]


@dataclass(frozen=True)
class Record:
    turns: int = 0
    last: tuple[Card, ...] = ()
    """The last seven cards on record."""
    unseen: int = 0
    """The turns since then, which are gaps or points alone."""
    ends_in_points: bool = False
    """The last turn was entered as points alone, so its cards may be those that lie there."""
    counted: frozenset[frozenset[Card]] = frozenset()
    """The cards of every recent turn, those that were undone, deleted or edited among them."""
    left_over: frozenset[Card] = frozenset()
    """The last turn of the game before, whose cards may still lie there."""
    out: frozenset[Card] = frozenset()
    """The cards that have been scrapped since the last shuffle."""
    dealt: int = 0
    """The turns dealt since the last shuffle, those that the record lacks included."""
    finished: bool = False

    @classmethod
    def of(cls, game: Game[Table, Turn], left_over: Collection[Card] = ()) -> Self:
        pack, moves = game.state.pack, game.moves()
        entries = [getattr(change, "entry", None) for change in game.changes[-_RECENT_CHANGES:]]
        sevens = [left_over, pack.seen, *(entry.cards for entry in entries if isinstance(entry, Turn))]
        dealt = pack.turns + _unrecorded(moves)
        return cls(
            turns=len(moves),
            last=pack.seen,
            unseen=pack.unseen_turns,
            ends_in_points=bool(pack.unseen_turns) and not moves[-1][1].missed,
            left_over=frozenset(left_over),
            counted=frozenset(filter(None, map(frozenset, sevens))),
            out=pack.out if dealt < TURNS_A_PACK else frozenset(),
            dealt=dealt,
            finished=game.finished,
        )

    def after(self, deal: Deal) -> Self:
        """The record as it will be once this deal is in it."""
        turns = deal.missed + 1
        return replace(
            self,
            turns=self.turns + turns,
            last=deal.cards,
            unseen=0,
            ends_in_points=False,
            counted=self.counted | {frozenset(deal.cards)},
            dealt=self.dealt + turns,
        )

    def missed_before(self, cards: Collection[Card]) -> int:
        """The fewest turns that the record lacks, if these cards come next."""
        return max(0, turns_to_change(len(set(self.last) - set(cards))) - self.unseen - 1)

    @property
    def reshuffle_due(self) -> bool:
        return self.dealt > 0 and self.dealt % TURNS_A_PACK == 0

    @property
    def possible(self) -> frozenset[Card]:
        return frozenset(PACK) - self.out


def turns_to_change(cards: int) -> int:
    """The fewest turns in which so many cards leave the table."""
    return -(-cards // SCRAP_SIZE)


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
            ahead += fewest_missed(row.before, turn.cards) if turn.cards else 0
    return ahead
