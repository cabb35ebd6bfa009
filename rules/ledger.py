"""What a game's log leaves standing: its entries and names. Nothing here plays them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from threesomes.rules.changes import FIRST_EDITION, SECOND_EDITION, Add, Change, Delete, Edit, Rename, follow
from threesomes.rules.entries import Join
from threesomes.rules.game import PlayerId


class _Reversal(NamedTuple):
    """What undoes a change: put `entries` back in place of the `count_put` that stand from `place`."""

    place: int
    count_put: int
    entries: tuple[Add, ...]
    names: Mapping[PlayerId, str]
    corrected: int


class Manner(NamedTuple):
    """What bears on every row of a replay. When it changes, the replay starts again from the first row."""

    names: Mapping[PlayerId, str]
    halts: bool
    """No move counts after one that does not fit."""
    minds_gaps: bool
    """Even a move of an earlier edition holds back the result, if it lacks somebody's part."""


@dataclass(slots=True)
class Ledger:
    """A change costs only as much as the entries that follow the one it touches, however long the log is."""

    founders: int
    """How many players began the game."""
    names: Mapping[PlayerId, str]
    entries: list[Add] = field(default_factory=list)
    corrected: int = FIRST_EDITION
    """The latest edition under which an edit, deletion or insertion was made that is still in force."""
    standing: list[Change] = field(default_factory=list)
    undone: list[Change] = field(default_factory=list)
    reversals: list[_Reversal] = field(default_factory=list)
    """One for each change that stands."""

    @classmethod
    def of(cls, players: Sequence[str]) -> Self:
        return cls(len(players), dict(enumerate(players)))

    def copy(self) -> Self:
        return replace(
            self,
            entries=self.entries[:],
            standing=self.standing[:],
            undone=self.undone[:],
            reversals=self.reversals[:],
        )

    def enter(self, changes: Iterable[Change]) -> int:
        """Apply more changes. Returns how many of the leading entries are as they were."""
        untouched = len(self.entries)
        for change, applied in follow(self.standing, self.undone, changes):
            untouched = min(untouched, self._apply(change) if applied else self._reverse())
        return untouched

    def manner(self, *, in_sequence: bool) -> Manner:
        has_older_moves = bool(self.entries) and self.entries[0].edition <= SECOND_EDITION
        minds_gaps = has_older_moves and self.corrected > SECOND_EDITION
        return Manner(self.names, in_sequence and self.corrected > FIRST_EDITION, minds_gaps)

    def present(self) -> list[PlayerId]:
        """Those who began the game or have joined it. Somebody whose join was deleted is not among them."""
        joins = (added.entry for added in self.entries if isinstance(added.entry, Join))
        return [*range(self.founders), *(join.player for join in joins)]

    def _apply(self, change: Change) -> int:
        names, corrected = self.names, self.corrected
        start = end = len(self.entries)
        put: list[Add] = []
        match change:
            case Add(entry=entry, before=before):
                if isinstance(entry, Join) and self._is_named_by(change):
                    self.names = {**names, entry.player: entry.name}
                if before is not None:
                    start = end = self._place(before)
                    self.corrected = max(corrected, change.edition)
                put = [change]
            case Edit():
                start = self._place(change.id)
                end, put = start + 1, [replace(self.entries[start], entry=change.entry)]
            case Delete():
                start = self._place(change.id)
                end = end if change.onward else start + 1
            case Rename():
                self.names = {**names, change.player: change.name}
        if isinstance(change, Edit | Delete):
            self.corrected = max(corrected, change.edition)
        self.reversals.append(_Reversal(start, len(put), tuple(self.entries[start:end]), names, corrected))
        self.entries[start:end] = put
        return start

    def _reverse(self) -> int:
        place, count_put, entries, self.names, self.corrected = self.reversals.pop()
        self.entries[place : place + count_put] = entries
        return place

    def _place(self, entry_id: int) -> int:
        return next(place for place in reversed(range(len(self.entries))) if self.entries[place].id == entry_id)

    def _is_named_by(self, join: Add) -> bool:
        """One who comes back keeps their spelling, unless their join was deleted and their name with it."""
        player = join.entry.player
        return player not in self.names or (join.edition > FIRST_EDITION and player not in self.present())
