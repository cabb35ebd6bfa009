"""The one interface that every game implements. `engine` does all that games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Final, Generic, TypeVar

from pydantic import PlainSerializer, PlainValidator

from threesomes.rules.cards import BY_CODE, Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.options import Option, Options, read_options
from threesomes.rules.values import clean_text
from threesomes.rules.words import listed, quoted

MAX_PLAYERS: Final = 20
MAX_NAME_LENGTH: Final = 40

PlayerId = int
StoredCard = Annotated[Card, PlainValidator(BY_CODE.__getitem__), PlainSerializer(str)]
"""A `Card` inside a move: it is stored as its code."""

State = TypeVar("State")
Move = TypeVar("Move")


def read_name(value: object) -> str:
    return clean_text(value, "A player's name", MAX_NAME_LENGTH)


def name_key(name: str) -> str:
    """Names that differ only in case are one person."""
    return name.casefold()


@dataclass(frozen=True, slots=True)
class Position(Generic[State]):
    """A game between two entries: what the engine keeps for every game, and the game's own `state`."""

    options: Options
    names: Mapping[PlayerId, str]
    """Today's name for every id that any entry may hold."""
    seated: tuple[PlayerId, ...]
    """Who is at the table, in playing order."""
    totals: Mapping[PlayerId, int]
    """Everyone who has sat down so far, those who left included, in playing order."""
    starter: PlayerId
    state: State

    def find(self, name: object) -> PlayerId:
        """The seated player of this name."""
        wanted = name_key(read_name(name))
        for player in self.totals:
            if name_key(self.names[player]) == wanted:
                if player not in self.seated:
                    raise IllegalError(f"{self.names[player]} has left the game.")
                return player
        playing = listed([self.names[player] for player in self.seated])
        raise IllegalError(f"Nobody called {quoted(name)} is playing. The players are {playing}.")

    def after(self, player: PlayerId) -> PlayerId:
        """The next seated player clockwise from one who may have left."""
        order = list(self.totals)
        start = order.index(player) + 1 if player in self.totals else 0
        return next(other for other in order[start:] + order[:start] if other in self.seated)


@dataclass(frozen=True, slots=True)
class Outcome(Generic[State]):
    """What a move does."""

    state: State
    points: Mapping[PlayerId, int] = field(default_factory=dict)
    """The net change in each total."""
    notes: tuple[str, ...] = ()
    """Warnings for the players, as sentences. The move counts all the same."""
    missing: tuple[PlayerId, ...] = ()
    """Players whose part of this move has yet to be entered, since an edit brought them back."""


class Rules(ABC, Generic[State, Move]):
    """One game. States and moves are frozen values, and every method is pure."""

    kind: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    unit: ClassVar[str] = "turn"
    """What the players call one move."""
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = MAX_PLAYERS
    low_wins: ClassVar[bool] = False
    """A low total is a good one."""
    fixed_seats: ClassVar[bool] = False
    """Nobody may join or leave."""
    has_starter: ClassVar[bool] = True
    """It matters to the score who starts, so the New game form asks."""
    options: ClassVar[tuple[Option, ...]]
    presets: ClassVar[Mapping[str, Options]] = {}
    """Other defaults, by the value of the option "preset"."""
    goals: ClassVar[tuple[str, ...]] = ()
    """The optional numbers that are alternative ways to end the game."""
    move_type: ClassVar[Any]
    """A frozen dataclass, or a union of them told apart by a `Literal` field. Its fields are the stored format."""

    def read_options(self, given: object) -> Options:
        """All the house rules, checked. Extend this to check one against another."""
        return read_options(self.options, given, presets=self.presets, goals=self.goals)

    @abstractmethod
    def start(self, options: Options, players: tuple[PlayerId, ...], starter: PlayerId) -> State:
        """The state before any move. Raises `RuleError` if these players cannot play with these options."""

    @abstractmethod
    def read(self, position: Position[State], entry: Mapping[str, object]) -> Move:
        """Check a new or edited entry strictly, as the API takes it. Raises `RuleError` for anything else."""

    @abstractmethod
    def write(self, move: Move, names: Mapping[PlayerId, str]) -> dict[str, Any]:
        """The entry as the API shows it. `read` must give the same move back: imports rely on that."""

    @abstractmethod
    def play(self, position: Position[State], move: Move) -> Outcome[State]:
        """Apply a move, leniently: after an edit it may name a player who is not seated, or lack one who is.

        Raise `RuleError` if it cannot count at all. It is then kept and greyed, with that sentence as the reason.
        """

    @abstractmethod
    def describe(self, move: Move, names: Mapping[PlayerId, str]) -> str:
        """The move in one plain line, for spreadsheets and for saying what an undo took back."""

    @abstractmethod
    def winners(self, position: Position[State]) -> tuple[PlayerId, ...] | None:
        """None while the game goes on; empty for a draw. Asked after every entry, adjustments included."""

    def leaders(self, position: Position[State]) -> tuple[PlayerId, ...]:
        """Who wins if the game is ended now, or time is up."""
        best = (min if self.low_wins else max)(position.totals[player] for player in position.seated)
        return tuple(player for player in position.seated if position.totals[player] == best)

    def to_play(self, position: Position[State]) -> PlayerId | None:
        """Whose turn it is, in a game that is entered turn by turn."""
        return None

    def is_out(self, position: Position[State], player: PlayerId) -> bool:
        """Whether a seated player has been knocked out."""
        return False

    def joining_total(self, position: Position[State]) -> int:
        """The total that a late joiner starts with."""
        return 0
