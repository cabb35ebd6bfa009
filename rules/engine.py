"""A game is its setup plus a log of changes. Totals, turns and winners are replayed from those, never stored."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, Generic, Self

from threesomes.rules.changes import Add, Change, Delete, Edit, Rename, Undo, in_force, live
from threesomes.rules.entries import Common, End, Join, describe_common, play_common, read_common, write_common
from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.game import Move, Outcome, PlayerId, Position, Rules, State, name_key, read_name
from threesomes.rules.options import TIME_LIMIT, Options
from threesomes.rules.words import quoted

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


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Row(Generic[State, Move]):
    """A live entry, and what it did in the replay. Later versions of a game share the rows that they leave alone."""

    id: int
    entry: Move | Common
    at: float
    before: Position[State]
    after: Position[State]
    number: int
    """How many moves there are up to and including this row."""
    points: Mapping[PlayerId, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    missing: tuple[PlayerId, ...] = ()
    void: str | None = None
    """Why it no longer counts, if it does not."""
    winners: tuple[PlayerId, ...] | None = None
    """Set once the game is over."""

    @property
    def move(self) -> Move | None:
        """The entry, if it is one of the game's own moves."""
        return None if isinstance(self.entry, Common) else self.entry


@dataclass(frozen=True, slots=True, eq=False)
class Game(Generic[State, Move]):
    """A game at one version. Each way of changing it checks strictly and gives a new game, one change longer."""

    id: str
    rules: Rules[State, Move]
    setup: Setup
    position: Position[State]
    changes: tuple[Change, ...] = ()
    standing: tuple[Change, ...] = ()
    """The changes that have not been undone."""
    rows: tuple[Row[State, Move], ...] = ()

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
    ) -> Self:
        """Start a game. Without a `starter`'s name the first player starts."""
        game = cls.begin(rules, Setup(_read_players(rules, players), rules.read_options(options), 0, at), id)
        if starter is None:
            return game
        return cls.begin(rules, replace(game.setup, starter=game.position.find(starter)), id)

    @classmethod
    def begin(cls, rules: Rules[State, Move], setup: Setup, id: str = "") -> Self:
        """The game at version 0, from a setup that has been checked."""
        return cls(id, rules, setup, _opening(rules, setup, dict(enumerate(setup.players))))

    @property
    def version(self) -> int:
        return len(self.changes)

    @property
    def options(self) -> Options:
        return self.setup.options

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
        """When time is up. The first move entered after that is the last."""
        minutes: int | None = self.options.get(TIME_LIMIT.name)
        return None if minutes is None else self.setup.started_at + 60 * minutes

    def moves(self) -> list[tuple[Row[State, Move], Move]]:
        """The game's own moves that count, each with its row."""
        return [(row, move) for row in self.rows if row.void is None and (move := row.move) is not None]

    def row(self, entry_id: int) -> Row[State, Move]:
        for row in reversed(self.rows):
            if row.id == entry_id:
                return row
        raise IllegalError(f"That {self.rules.unit} is not in the game. It may have been deleted or undone.")

    def write(self, entry: Move | Common) -> dict[str, Any]:
        """An entry as the API takes it."""
        return write_common(entry, self.names) if isinstance(entry, Common) else self.rules.write(entry, self.names)

    def describe(self, entry: Move | Common) -> str:
        """An entry in one plain line."""
        if isinstance(entry, Common):
            return describe_common(entry, self.names)
        return self.rules.describe(entry, self.names)

    def add(self, entry: object, at: float = 0.0) -> Self:
        if self.finished:
            raise IllegalError(f"This game is over. Undo or edit a {self.rules.unit} to reopen it, or start another.")
        if len(self.rows) >= MAX_ENTRIES:
            raise IllegalError(f"A game holds at most {MAX_ENTRIES:,} entries. Start another.")
        read = self._read(self.position, entry)
        if isinstance(read, Join) and read.player >= MAX_NAMES:
            raise IllegalError(f"At most {MAX_NAMES} people can pass through one game. Start another.")
        return self._change(Add(self.version + 1, read, at))

    def edit(self, entry_id: int, entry: object) -> Self:
        """Replace an entry, checked against the position in which it was played."""
        row = self.row(entry_id)
        read = self._read(row.before, entry)
        if isinstance(read, Join) or isinstance(row.entry, Join):
            raise IllegalError("A join cannot be edited. Rename the player, or delete the join.")
        return self._change(Edit(entry_id, read))

    def delete(self, entry_id: int) -> Self:
        return self._change(Delete(self.row(entry_id).id))

    def undo(self) -> Self:
        if not self.standing:
            raise IllegalError("There is nothing to undo.")
        return self._change(Undo())

    def rename(self, player: object, name: object) -> Self:
        """Give the player now called `player` a new name, throughout the game."""
        by_name = {name_key(known): known_id for known_id, known in self.names.items()}
        renamed, new_name = by_name.get(name_key(read_name(player))), read_name(name)
        if renamed is None:
            raise IllegalError(f"Nobody called {quoted(player)} is in this game.")
        if by_name.get(name_key(new_name), renamed) != renamed:
            raise IllegalError(f"This game already has a player called {new_name}. Choose another name.")
        return self._change(Rename(renamed, new_name))

    def replay(self, changes: Iterable[Change]) -> Self:
        """The game after more changes from its log. This never fails, and replays only the rows they affect."""
        changes = tuple(changes)
        if not changes:
            return self
        standing = in_force(self.standing, changes)
        if all(isinstance(change, Add) and not isinstance(change.entry, Join) for change in changes):
            names, rows = self.names, list(self.rows)
            to_play = [change for change in changes if isinstance(change, Add)]
        else:
            names, entries = live(self.setup.players, standing)
            rows = _unchanged(self.rows, entries) if names == self.names else []
            to_play = entries[len(rows) :]
        position = rows[-1].after if rows else _opening(self.rules, self.setup, names)
        for added in to_play:
            rows.append(self._play(position, rows[-1] if rows else None, added))
            position = rows[-1].after
        return replace(self, position=position, changes=self.changes + changes, standing=standing, rows=tuple(rows))

    def _change(self, change: Change) -> Self:
        if self.version >= MAX_CHANGES:
            raise IllegalError(f"A game holds at most {MAX_CHANGES:,} changes. Start another.")
        return self.replay([change])

    def _read(self, position: Position[State], entry: object) -> Move | Common:
        """Check an entry, and that it would count: whatever replay would grey out is refused."""
        if not isinstance(entry, Mapping):
            raise UnreadableError("An entry must be an object of names and values.")
        if (common := read_common(position, entry)) is not None:
            play_common(self.rules, position, common)
            return common
        move = self.rules.read(position, entry)
        self.rules.play(position, move)
        return move

    def _play(self, before: Position[State], last: Row[State, Move] | None, added: Add) -> Row[State, Move]:
        entry, is_move = added.entry, not isinstance(added.entry, Common)
        row: Row[State, Move] = Row(added.id, entry, added.at, before, before, (last.number if last else 0) + is_move)
        if last and last.winners is not None:
            return replace(row, void="The game was over by then.", winners=last.winners)
        try:
            after, outcome = self._outcome(before, entry)
        except RuleError as error:
            return replace(row, void=str(error))
        winners = self.rules.winners(after)
        time_is_up = is_move and self.deadline is not None and added.at >= self.deadline
        if winners is None and (time_is_up or isinstance(entry, End)):
            winners = self.rules.leaders(after)
        points = {player: change for player, change in outcome.points.items() if player in after.totals}
        return replace(row, after=after, points=points, notes=outcome.notes, missing=outcome.missing, winners=winners)

    def _outcome(self, before: Position[State], entry: Move | Common) -> tuple[Position[State], Outcome[State]]:
        if isinstance(entry, Common):
            after = play_common(self.rules, before, entry)
            changed = {player: total - before.totals.get(player, 0) for player, total in after.totals.items()}
            return after, Outcome(before.state, {player: change for player, change in changed.items() if change})
        outcome = self.rules.play(before, entry)
        totals = {player: total + outcome.points.get(player, 0) for player, total in before.totals.items()}
        return replace(before, totals=totals, state=outcome.state), outcome


def _opening(rules: Rules[State, Any], setup: Setup, names: Mapping[PlayerId, str]) -> Position[State]:
    seated = tuple(range(len(setup.players)))
    state = rules.start(setup.options, seated, setup.starter)
    return Position(setup.options, names, seated, dict.fromkeys(seated, 0), setup.starter, state)


def _unchanged(rows: Sequence[Row[State, Move]], entries: Sequence[Add]) -> list[Row[State, Move]]:
    """The leading rows that still hold the same entries."""
    kept = []
    for row, added in zip(rows, entries, strict=False):
        if row.id != added.id or row.entry is not added.entry:
            break
        kept.append(row)
    return kept


def _read_players(rules: Rules[Any, Any], players: object) -> tuple[str, ...]:
    if not isinstance(players, list | tuple):
        raise UnreadableError("The players must be a list of names, in playing order.")
    if not rules.min_players <= len(players) <= rules.max_players:
        allowed = f"{rules.min_players} to {rules.max_players}"
        raise IllegalError(f"{rules.title} is for {allowed} players, not {len(players)}.")
    names = tuple(read_name(player) for player in players)
    keys = [name_key(name) for name in names]
    for name in names:
        if keys.count(name_key(name)) > 1:
            raise IllegalError(f"Two players are called {name}. Add an initial to one of them.")
    return names
