"""Deals that wait for the players to say whose turn it is, since the watcher cannot tell how many turns it missed."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.gaps import fewest_missed
from threesomes.vision.threesomes.record import Deal, Record


@dataclass(frozen=True)
class Waiting:
    """The deals that have been seen and not recorded, in order. Those behind an uncertain one wait with it."""

    deals: tuple[Deal, ...] = ()
    version: int = 0
    """The game's version when the first was seen."""

    def caught_up(self, game: Game[Table, Turn]) -> Self:
        """What still waits, now that the players or another phone may have recorded some of it."""
        since = [turn for row, turn in game.moves() if row.id > self.version] if self.deals else []
        if any(turn.missed for turn in since):
            return replace(self, deals=())
        recorded = {frozenset(turn.cards) for turn in since}
        later = takewhile(lambda deal: frozenset(deal.cards) not in recorded, reversed(self.deals))
        return replace(self, deals=tuple(later)[::-1])

    def added_to(self, record: Record) -> Record:
        """The record as if these deals were in it. Any card may have come back, in a reshuffle that went unseen."""
        for deal in self.deals:
            record = replace(record.after(deal), out=frozenset())
        return record

    def followed_by(self, deals: tuple[Deal, ...], game: Game[Table, Turn]) -> Self:
        return replace(self, deals=self.deals + deals, version=self.version if self.deals else game.version)

    def split(self) -> tuple[tuple[Deal, ...], Self]:
        """The deals that can be recorded now, and what must go on waiting."""
        ready = tuple(takewhile(lambda deal: deal.certain, self.deals))
        return ready, replace(self, deals=self.deals[len(ready) :])

    def answered(self, missed: int) -> Self:
        """The players say that so many turns were missed before the first deal."""
        return replace(self, deals=(replace(self.deals[0], missed=missed, certain=True), *self.deals[1:]))

    def without_first(self) -> Self:
        """The players say that the first deal is not to count. It is then unknown how the next one follows."""
        return replace(self, deals=(*(replace(deal, certain=False) for deal in self.deals[1:2]), *self.deals[2:]))

    @property
    def asked_about(self) -> tuple[Deal, ...]:
        """The first deal, and those known to follow from it. Players know best whose the last of them is."""
        return (*self.deals[:1], *takewhile(lambda deal: deal.certain, self.deals[1:]))

    def fewest_missed(self, game: Game[Table, Turn]) -> int:
        return fewest_missed(game.position, self.deals[0].cards)

    def player_if(self, missed: int, game: Game[Table, Turn]) -> PlayerId:
        """Whose the last deal asked about is, if so many turns were missed before the first."""
        seated = game.position.seated
        turns = missed + sum(deal.missed + 1 for deal in self.asked_about[1:])
        return seated[(seated.index(THREESOMES.to_play(game.position)) + turns) % len(seated)]
