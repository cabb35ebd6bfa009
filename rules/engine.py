"""A game is its setup plus a log of changes. Totals, turns and winners are replayed from those, never stored."""

from bisect import insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, Generic, Self

from threesomes.rules.changes import (
    EDITION,
    FIRST_EDITION,
    Add,
    Change,
    Delete,
    Edit,
    Redo,
    Rename,
    Undo,
    follow,
)
from threesomes.rules.entries import (
    Common,
    End,
    Join,
    Pause,
    Resume,
    describe_common,
    play_common,
    read_common,
    write_common,
)
from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import Clock, Move, PlayerId, Position, Rules, State, called, name_key, read_name
from threesomes.rules.ledger import Ledger
from threesomes.rules.messages import _
from threesomes.rules.options import Options
from threesomes.rules.rows import Row, play_row, shapes_play
from threesomes.rules.words import quoted

__all__ = ["MAX_CHANGES", "MAX_ENTRIES", "MAX_NAMES", "Game", "Row", "Setup"]

MAX_ENTRIES: Final = 5_000
MAX_CHANGES: Final = 10_000
MAX_NAMES: Final = 100


@dataclass(frozen=True, slots=True)
class Setup:
    """How a game began. A player's id is their index in `players`; late joiners get the next ids."""

    players: tuple[str, ...]
    options: Options
    starter: PlayerId
    started_at: float


@dataclass(frozen=True, slots=True, eq=False)
class Game(Generic[State, Move]):
    """A game at one version. Each way of changing it checks strictly and gives a new game, one change longer.

    `edition` is for making an old log again: see `changes`.
    """

    id: str
    rules: Rules[State, Move]
    setup: Setup
    position: Position[State]
    changes: tuple[Change, ...] = ()
    standing: tuple[Change, ...] = ()
    """The changes that have not been undone."""
    rows: tuple[Row[State, Move], ...] = ()
    ledger: Ledger = field(default_factory=lambda: Ledger.of(()), repr=False)
    """Never changed: each version has its own."""

    @classmethod
    def new(
        cls,
        rules: Rules[State, Move],
        players: object,
        options: object = None,
        *,
        starter: object = None,
        at: float = 0.0,
        id: str = "",
        edition: int = EDITION,
    ) -> Self:
        """Start a game. Without a `starter`'s name the first player starts."""
        names = _read_players(rules, players, str.casefold if edition == FIRST_EDITION else name_key)
        game = cls.begin(rules, Setup(names, rules.read_options(options), 0, at), id)
        if starter is None:
            return game
        return cls.begin(rules, replace(game.setup, starter=game.position.find(starter)), id)

    @classmethod
    def begin(cls, rules: Rules[State, Move], setup: Setup, id: str = "") -> Self:
        """The game at version 0, from a setup that has been checked."""
        ledger = Ledger.of(setup.players)
        return cls(id, rules, setup, _opening(rules, setup, ledger.names), ledger=ledger)

    @property
    def version(self) -> int:
        return len(self.changes)

    @property
    def undone(self) -> Sequence[Change]:
        """The changes that can be redone, the next one last."""
        return self.ledger.undone

    @property
    def options(self) -> Options:
        """The house rules that hold now. Those that the game began with are in `setup`."""
        return self.position.options

    @property
    def title(self) -> str:
        return self.rules.title_of(self.options)

    @property
    def names(self) -> Mapping[PlayerId, str]:
        return self.position.names

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def finished(self) -> bool:
        return bool(self.rows) and self.rows[-1].winners is not None

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        return (self.rows[-1].winners or ()) if self.rows else ()

    @property
    def to_play(self) -> PlayerId | None:
        return None if self.finished else self.rules.to_play(self.position)

    @property
    def deadline(self) -> float | None:
        """When time is up, unless the clock is paused. The first turn that is finished after that is the last."""
        clock = self.position.clock
        seconds = self.position.seconds_left(clock.zero)
        return None if seconds is None or self.paused else clock.zero + seconds

    @property
    def paused(self) -> bool:
        return self.position.clock.paused_at is not None

    @property
    def played(self) -> bool:
        """False while nothing has been played or scored. Such a game counts for nobody."""
        return bool(self.rows) and self.rows[-1].played

    @property
    def undercut(self) -> Row[State, Move] | None:
        """The first row that a correction has left not fitting, or lacking somebody's part."""
        if self.ledger.corrected == FIRST_EDITION:
            return None
        return next((row for row in self.rows if row.misfit or row.missing), None)

    @property
    def has_result(self) -> bool:
        """Whether the game counts in the standings: it is over, something was played, and nothing is missing."""
        return self.finished and self.played and not self.rows[-1].has_gap

    @property
    def gaps(self) -> list[Row[State, Move]]:
        """The moves that lack somebody's part. The game has no winner until they are filled in or deleted."""
        return [row for row in self.rows if row.missing] if self.rows and self.rows[-1].has_gap else []

    @property
    def halted_at(self) -> Row[State, Move] | None:
        """The move at which the replay has stopped, in a game whose moves are in sequence."""
        return next(row for row in self.rows if row.halted) if self.rows and self.rows[-1].halted else None

    def ranking(self) -> list[PlayerId]:
        """Everybody from first place to last. Those who were knocked out rank by how long they lasted."""
        position, rules = self.position, self.rules

        def lasted(player: PlayerId) -> int:
            if not rules.is_out(position, player):
                return len(self.rows)
            places = reversed(range(len(self.rows)))
            return next((at for at in places if _is_in(rules, self.rows[at].before, player)), 0)

        def merit(player: PlayerId) -> tuple[int, ...]:
            return player in self.winners, player in position.seated, lasted(player), *rules.merit(position, player)

        return sorted(position.totals, key=merit, reverse=True)

    def moves(self) -> list[tuple[Row[State, Move], Move]]:
        """The game's own moves that count, each with its row."""
        return [(row, move) for row in self.rows if row.void is None and (move := row.move) is not None]

    def moved_since(self, earlier: Self) -> list[Row[State, Move]]:
        """The turns that have passed to other players since an earlier version, without being edited themselves."""
        entered = {added.id: added.entry for added in earlier.ledger.entries}
        played = {row.id: row.entry for row in earlier.rows if not row.void}
        unedited = (
            row for added, row in zip(self.ledger.entries, self.rows, strict=True) if entered.get(row.id) is added.entry
        )
        return [row for row in unedited if not row.void and row.entry != played.get(row.id, row.entry)]

    def row(self, entry_id: int) -> Row[State, Move]:
        for row in reversed(self.rows):
            if row.id == entry_id:
                return row
        raise IllegalError(_("That is not in the game. It may have been deleted or undone."))

    def write(self, entry: Move | Common) -> dict[str, Any]:
        """An entry as the API takes it."""
        return write_common(entry, self.names) if isinstance(entry, Common) else self.rules.write(entry, self.names)

    def describe(self, entry: Move | Common) -> str:
        """An entry in one plain line."""
        if isinstance(entry, Common):
            return describe_common(entry, self.names, self.rules)
        return self.rules.describe(entry, self.names)

    def add(self, entry: object, at: float = 0.0, *, edition: int = EDITION) -> Self:
        """Add an entry at the end. Where the replay has halted, a move mends the record at that place instead."""
        if self.finished:
            raise IllegalError(
                _("This game is over. Undo or edit its history to reopen it, or start another."), code="game_over"
            )
        read = self._read(self.position, entry, edition)
        if shapes_play(read) and (misfit := self.halted_at) is not None:
            return self._mend(misfit, entry, at, edition)
        is_turn = not isinstance(read, Common) and self.rules.takes_turn(read)
        if is_turn and edition > FIRST_EDITION and self.position.time_is_up(at):
            at = min([at, *self._times_taken_back()])
        return self._add(Add(self.version + 1, read, at, edition=edition))

    def insert(self, before_id: int, entry: object, at: float = 0.0, *, edition: int = EDITION) -> Self:
        """Put an entry that was missed in front of another, checked against the position at that point."""
        row = self.row(before_id)
        if row.void and row.winners is not None:
            raise IllegalError(_("The game was over by then. Choose an earlier place."))
        read = self._read(row.before, entry, edition)
        if isinstance(read, Pause | Resume):
            raise IllegalError(_("The clock can only be paused or started now, not earlier in the game."))
        return self._add(Add(self.version + 1, read, at, before_id, edition))

    def edit(self, entry_id: int, entry: object, *, edition: int = EDITION) -> Self:
        """Replace an entry, checked against the position in which it was played."""
        row = self.row(entry_id)
        read = self._read(row.before, entry, edition)
        if isinstance(read, Join) or isinstance(row.entry, Join):
            raise IllegalError(_("A join cannot be edited. Rename the player, or delete the join."))
        return self._change(Edit(entry_id, read, edition))

    def delete(self, entry_id: int, *, onward: bool = False, edition: int = EDITION) -> Self:
        """Delete an entry and, with `onward`, all that follow it."""
        return self._change(Delete(self.row(entry_id).id, onward, edition))

    def undo(self) -> Self:
        if not self.standing:
            raise IllegalError(_("There is nothing to undo."))
        return self._change(Undo())

    def redo(self) -> Self:
        if not self.undone:
            raise IllegalError(_("There is nothing to redo."))
        return self._change(Redo())

    def rename(self, player: object, name: object, *, edition: int = EDITION) -> Self:
        """Give the player now called `player` a new name, throughout the game."""
        exact, players = edition == FIRST_EDITION, self.ledger.present()
        renamed = called(read_name(player), self.names, [*players, *self.names] if exact else players, exact=exact)
        new_name = read_name(name)
        if renamed is None:
            raise IllegalError(_("Nobody called {name} is in this game.", name=quoted(player)))
        if called(new_name, self.names, set(players) - {renamed}, exact=exact) is not None:
            raise IllegalError(_("This game already has a player called {name}. Choose another name.", name=new_name))
        return self._change(Rename(renamed, new_name))

    def replay(self, changes: Iterable[Change]) -> Self:
        """The game after more changes from its log. This never fails, and replays only the rows they affect."""
        changes = tuple(changes)
        if not changes:
            return self
        ledger = self.ledger.copy()
        untouched = ledger.enter(changes)
        manner = ledger.manner(in_sequence=self.rules.in_sequence)
        rows = list(self.rows[:untouched]) if manner == self.ledger.manner(in_sequence=self.rules.in_sequence) else []
        position = rows[-1].after if rows else _opening(self.rules, self.setup, ledger.names)
        for added in ledger.entries[len(rows) :]:
            rows.append(play_row(self.rules, position, rows[-1] if rows else None, added, manner))
            position = rows[-1].after
        log, standing = self.changes + changes, tuple(ledger.standing)
        return replace(self, position=position, changes=log, standing=standing, rows=tuple(rows), ledger=ledger)

    def _add(self, added: Add) -> Self:
        if isinstance(added.entry, End) and added.before is None:
            return self.replay([added])  # However full a game is, it can be ended.
        if len(self.rows) >= MAX_ENTRIES:
            raise IllegalError(_("A game holds at most {most:,} entries. End it, and start another.", most=MAX_ENTRIES))
        if isinstance(added.entry, Join) and added.entry.player >= MAX_NAMES:
            raise IllegalError(_("At most {most} people can pass through one game. Start another.", most=MAX_NAMES))
        return self._change(added)

    def _change(self, change: Change) -> Self:
        if self.version >= MAX_CHANGES:
            raise IllegalError(_("A game holds at most {most:,} changes. End it, and start another.", most=MAX_CHANGES))
        return self.replay([change])

    def _mend(self, misfit: Row[State, Move], entry: object, at: float, edition: int) -> Self:
        """A move goes in front of the misfit, unless it is of the same sort and the misfit would still not count."""
        inserted = self.insert(misfit.id, entry, at, edition=edition)
        same_sort = type(inserted.row(inserted.version).entry) is type(misfit.entry)
        return self.edit(misfit.id, entry, edition=edition) if same_sort and inserted.row(misfit.id).void else inserted

    def _times_taken_back(self) -> list[float]:
        """When the turns were first entered that have been undone or deleted, and not yet entered again.

        A turn that is entered again keeps that time, or it would end a game whose time has run out since.
        """
        entered: dict[int, float] = {}
        times: list[float] = []
        for change, applied in follow([], [], self.changes):
            if isinstance(change, Add) and not isinstance(change.entry, Common) and self.rules.takes_turn(change.entry):
                entered[change.id] = change.at
            if isinstance(change, Add | Delete) and change.id in entered:
                if applied == isinstance(change, Add):
                    del times[:1]
                else:
                    insort(times, entered[change.id])
        return times

    def _read(self, position: Position[State], entry: object, edition: int) -> Move | Common:
        """Check an entry, and that it would count: whatever replay would grey out is refused."""
        if not isinstance(entry, Mapping):
            raise UnreadableError("An entry must be an object of names and values.")
        if (common := read_common(position, entry, self.rules)) is None:
            move = self.rules.read(position, entry)
            self.rules.play(position, move)
            return move
        if isinstance(common, Join):
            common = Join(self._joiner(common.name, exact=edition == FIRST_EDITION), common.name)
        play_common(self.rules, position, common)
        return common

    def _joiner(self, name: str, *, exact: bool) -> PlayerId:
        """Somebody who has been in the game, or else one whose join was deleted, or else a newcomer."""
        for players in (self.ledger.present(), self.names):
            if (player := called(name, self.names, players, exact=exact)) is not None:
                return player
        return max(self.names) + 1


def _is_in(rules: Rules[State, Any], position: Position[State], player: PlayerId) -> bool:
    return player in position.seated and not rules.is_out(position, player)


def _opening(rules: Rules[State, Any], setup: Setup, names: Mapping[PlayerId, str]) -> Position[State]:
    seated = tuple(range(len(setup.players)))
    state = rules.start(setup.options, seated, setup.starter)
    totals = {player: rules.starting_total(setup.options, player) for player in seated}
    return Position(setup.options, names, seated, totals, setup.starter, state, Clock(setup.started_at))


def _read_players(rules: Rules[Any, Any], players: object, key: Callable[[str], str]) -> tuple[str, ...]:
    if not isinstance(players, list | tuple):
        raise UnreadableError("The players must be a list of names, in playing order.")
    if not rules.min_players <= len(players) <= rules.max_players:
        limits = {"fewest": rules.min_players, "most": rules.max_players, "given": len(players)}
        raise IllegalError(_("{game} is for {fewest} to {most} players, not {given}.", game=rules.title, **limits))
    names = tuple(read_name(player) for player in players)
    keys = [key(name) for name in names]
    for name in names:
        if keys.count(key(name)) > 1:
            raise IllegalError(_("Two players are called {name}. Add an initial to one of them.", name=name))
    return names
