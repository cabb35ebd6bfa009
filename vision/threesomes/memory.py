"""What the watcher carries from one frame to the next. As JSON it can travel with each request."""

from dataclasses import dataclass
from typing import Annotated, Final

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from threesomes.rules.game import StoredCard
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.vision.watching.sight import Point
from threesomes.vision.watching.tracking import Count, Tracking

MOST_HELD: Final = 8

Seven = Annotated[tuple[StoredCard, ...], Field(max_length=TABLE_SIZE)]


@dataclass(frozen=True)
class Held:
    """Seven cards that are a turn if they stay, or if the next turn follows from them."""

    cards: Seven
    since: float
    whole: bool
    """They cannot be a deal that is half done, so any further change shows that they were a turn."""
    covered: bool = False
    """Other cards may have been lying there too, so only time can show that these were a turn."""


@with_config(ConfigDict(allow_inf_nan=False, defer_build=True))
@dataclass(frozen=True)
class Memory(Tracking):
    """An empty one is always safe: the game's record alone keeps a turn from counting twice."""

    settled_turns: Count = 0
    """The settled seven's number in the game, even if it has been undone."""
    layout: Annotated[tuple[Point, ...], Field(max_length=TABLE_SIZE)] = ()
    """Where they lay."""
    unchanged_at: float = 0.0
    """When the table last showed no change from them."""
    cleared: bool = False
    """Since then the table has been seen with three of them gone, and nothing new."""
    crowded: bool = False
    """Since then new cards have been seen to come before the scraps had gone."""
    passers: bool = False
    """Since then a new card has come and gone again, as it would in a turn that was missed."""
    passed_over: bool = False
    """Since then a whole new table has lain there and been dealt over, without all of its cards being known."""
    lost_at: float | None = None
    """When it last lost track of the table since then, so that any number of turns may have been played."""
    quiet_at: float = 0.0
    """When the table last showed that no card had been dealt since then."""
    seconds: float | None = None
    """The time of the last sight."""
    held: Annotated[tuple[Held, ...], Field(max_length=MOST_HELD)] = ()
    """The latest last."""
    blind_since: float | None = None
    """Since when most of the table has been hidden, if it is."""
    unseen: float = 0.0
    """The seconds of movement so far in a deal that has only been seen in part."""
    was_blind: bool = False
    """Since the last seven settled, the table has gone unseen for long enough to play a turn."""

    def to_json(self) -> str:
        return _FORMAT.dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def from_json(text: str) -> "Memory":
        """Text that is no memory gives an empty one."""
        try:
            return _FORMAT.validate_json(text)
        except (ValidationError, KeyError, TypeError):
            return Memory()


_FORMAT: Final = TypeAdapter(Memory)
