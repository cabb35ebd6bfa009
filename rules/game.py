"""The one interface that every game implements. `engine` does all that games have in common."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Final, Generic, TypeVar

from pydantic import PlainSerializer, PlainValidator

from threesomes.rules.cards import BY_CODE, Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.rules.options import TIME_LIMIT, Option, Options, read_options
from threesomes.rules.values import DASHES, clean_text
from threesomes.rules.words import listed, quoted

MAX_PLAYERS: Final = 20
MAX_NAME_LENGTH: Final = 40

_LOOK_ALIKES: Final = DASHES | dict.fromkeys(map(ord, "‘’‛ʼʻ`´′"), "'") | dict.fromkeys((0xFE0E, 0xFE0F))

PlayerId = int
StoredCard = Annotated[Card, PlainValidator(BY_CODE.__getitem__), PlainSerializer(str)]
"""A `Card` inside a move: it is stored as its code."""

State = TypeVar("State")
Move = TypeVar("Move")


def read_name(value: object) -> str:
    return clean_text(value, _("A player's name"), MAX_NAME_LENGTH)


@lru_cache(maxsize=1_000)
def name_key(name: str) -> str:
    """Names that differ only in case, in invisible marks or in the shape of an apostrophe or dash are one person."""
    text = unicodedata.normalize("NFKC", name.translate(_LOOK_ALIKES))
    return "".join(char for char in text if unicodedata.category(char) != "Cf").casefold()


def called(
    name: str, names: Mapping[PlayerId, str], among: Iterable[PlayerId], *, exact: bool = False
) -> PlayerId | None:
    """Who has this name. The same spelling comes first, since a game from 1.0 may hold both O'Neil and O’Neil."""
    players = list(among)
    for key in (str.casefold,) if exact else (str.casefold, name_key):
        for player in players:
            if key(names[player]) == key(name):
                return player
    return None


@dataclass(frozen=True, slots=True)
class Clock:
    """The time that has been played. Times are in seconds since 1970."""

    zero: float = 0.0
    """When the game began, moved on by every pause that is over."""
    paused_at: float | None = None

    def elapsed(self, now: float) -> float:
        return (now if self.paused_at is None else min(now, self.paused_at)) - self.zero


@dataclass(frozen=True, slots=True)
class Position(Generic[State]):
    """A game between two entries: what the engine keeps for every game, and the game's own `state`."""

    options: Options
    """The house rules that hold at this point."""
    names: Mapping[PlayerId, str]
    """Today's name for every id that any entry may hold."""
    seated: tuple[PlayerId, ...]
    """Who is at the table, in playing order."""
    totals: Mapping[PlayerId, int]
    """Everyone who has sat down so far, those who left included, in playing order."""
    starter: PlayerId
    state: State
    clock: Clock = Clock()

    def find(self, name: object) -> PlayerId:
        """The seated player of this name."""
        player = called(read_name(name), self.names, self.totals)
        if player is None:
            playing = listed([self.names[player] for player in self.seated])
            raise IllegalError(
                _("Nobody called {name} is playing. The players are {names}.", name=quoted(name), names=playing)
            )
        if player not in self.seated:
            raise IllegalError(_("{name} has left the game.", name=self.names[player]))
        return player

    def seconds_left(self, now: float) -> float | None:
        """None without a time limit; 0 or less once time is up."""
        minutes: int | None = self.options.get(TIME_LIMIT.name)
        return None if minutes is None else 60 * minutes - self.clock.elapsed(now)

    def time_is_up(self, now: float) -> bool:
        return (left := self.seconds_left(now)) is not None and left <= 0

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
    """Players whose part of this move has yet to be entered: it was missed, or an edit brought them back."""


class Rules(ABC, Generic[State, Move]):
    """One game. States and moves are frozen values, and every method is pure."""

    kind: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    other_names: ClassVar[str] = ""
    """What else people call the game, as a list in words."""
    starter_hint: ClassVar[str | None] = None
    """How the rules choose who starts, if not by lot. The New game form then asks."""
    unit: ClassVar[str] = "turn"
    """What the players call one move: a turn, a hand or a step."""
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = MAX_PLAYERS
    low_wins: ClassVar[bool] = False
    """A low total is a good one."""
    fixed_seats: ClassVar[bool] = False
    """Nobody may join, leave or change seats."""
    in_sequence: ClassVar[bool] = False
    """Each move builds on the one before, so after a correction the replay stops at the first that no longer fits."""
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

    def placed(self, position: Position[State], move: Move) -> Move:
        """The move as it stands at this point, where that depends on the moves before it: a turn for whoever is due."""
        return move

    def starting_total(self, options: Options, player: PlayerId) -> int:
        """A head start, for one who begins the game."""
        return 0

    def describe_options(self, changed: Options, names: Mapping[PlayerId, str]) -> str | None:
        """A change of house rules in one line, where their labels and values would not say it well."""
        return None

    def mark(self, options: Options) -> str | None:
        """A few words for lists of games, if this is no ordinary game at a table."""
        return None

    def is_ranked(self, options: Options) -> bool:
        """Whether a game under these house rules counts in a group's standings."""
        return True

    def leaders(self, position: Position[State]) -> tuple[PlayerId, ...]:
        """Who wins if the game is ended now, or time is up."""
        best = (min if self.low_wins else max)(position.totals[player] for player in position.seated)
        return tuple(player for player in position.seated if position.totals[player] == best)

    def merit(self, position: Position[State], player: PlayerId) -> tuple[int, ...]:
        """What ranks players, highest first, after winning, staying at the table and staying in."""
        return (-position.totals[player] if self.low_wins else position.totals[player],)

    def takes_turn(self, move: Move) -> bool:
        """False for a move that only notes something, such as a reshuffle. It gets no number, and is never the last."""
        return True

    def is_play(self, move: Move) -> bool:
        """False for setting up. A game that ends with nothing played has no winner."""
        return self.takes_turn(move)

    def may_stop(self, position: Position[State]) -> bool:
        """Whether a game whose time is up may end here, or the turn has more to come."""
        return True

    def adapt(self, position: Position[State]) -> State:
        """The state once the house rules have changed to `position.options`. Raises `RuleError` if they cannot now."""
        return position.state

    def rematch_options(self, position: Position[State]) -> Options:
        """The house rules for a new game of those who are seated, who are numbered afresh in their present order."""
        return position.options

    def title_of(self, options: Options) -> str:
        """What the players call the game: a preset may have a name of its own."""
        preset = next((option for option in self.options if option.name == "preset"), None)
        return preset.said(options["preset"]) if preset and options["preset"] in self.presets else self.title

    def aim(self, position: Position[State]) -> str | None:
        """What ends the game, in a few words for the table."""
        target = position.options.get("target")
        return None if target is None else _("First to {target:,}", target=target)

    def dealer(self, position: Position[State]) -> PlayerId | None:
        """Who deals the next hand, in a game that is dealt hand by hand."""
        return None

    def to_play(self, position: Position[State]) -> PlayerId | None:
        """Whose turn it is, in a game that is entered turn by turn."""
        return None

    def is_out(self, position: Position[State], player: PlayerId) -> bool:
        """Whether a seated player has been knocked out."""
        return False

    def joining_total(self, position: Position[State]) -> int:
        """The total that a late joiner starts with."""
        return 0
