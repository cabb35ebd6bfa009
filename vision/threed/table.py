"""What a photo shows of a Threed table. Places, sides and lanes are named with the art upright."""

from dataclasses import dataclass
from typing import Any, Final

from threesomes.rules.threed.art import PLACES, SIZE, ArtCard, Grid, Place
from threesomes.rules.threed.tricks import Laid, Side, TrickCard

Point = tuple[float, float]
Corners = tuple[Point, ...]
"""Four points as shares of the photo's width and height: the card's top left, and then clockwise."""

_GRID_MIDDLE: Final = (SIZE - 1) / 2


@dataclass(frozen=True, kw_only=True)
class Seen:
    """Something that lies in the photo."""

    corners: Corners = ((0, 0),) * 4

    @property
    def middle(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4


@dataclass(frozen=True)
class SeenPlace(Seen):
    card: ArtCard | None
    """None is the hole."""
    sure: bool
    """False means "ask the player"."""
    alternatives: tuple[ArtCard | None, ...] = ()
    """Up to three, the likeliest first."""


@dataclass(frozen=True)
class SeenTrickCard(Seen):
    card: TrickCard
    side: Side
    lane: int
    sure: bool
    alternatives: tuple[TrickCard, ...] = ()


@dataclass(frozen=True)
class UnreadLane(Seen):
    """A lane that was not seen to be empty, and in which none of our trick cards was read."""

    side: Side
    lane: int
    other_design: bool
    """True if a card lies there that is not ours; False if the lane is covered, or outside the photo."""


@dataclass(frozen=True)
class SeenArtCard(Seen):
    """An art card whose whole face shows outside the grid: the pile's top, or a card won."""

    card: ArtCard
    sure: bool
    at: Point
    """In columns and rows: the middle of the top left place is (0, 0), and of the bottom right (3, 3)."""

    @property
    def side(self) -> Side:
        """The side of the grid that it is nearest."""
        across, down = self.at[0] - _GRID_MIDDLE, self.at[1] - _GRID_MIDDLE
        if abs(across) > abs(down):
            return "right" if across > 0 else "left"
        return "bottom" if down > 0 else "top"


@dataclass(frozen=True)
class TableReading:
    """No card is in it twice, and the grid has at most one hole."""

    places: tuple[SeenPlace, ...]
    """All 16, row by row."""
    trick_cards: tuple[SeenTrickCard, ...] = ()
    beside: tuple[SeenArtCard, ...] = ()
    unread: tuple[UnreadLane, ...] = ()

    @property
    def grid(self) -> Grid:
        return Grid(tuple(place.card for place in self.places))

    @property
    def unsure(self) -> tuple[Place, ...]:
        return tuple(place for place, seen in zip(PLACES, self.places, strict=True) if not seen.sure)

    @property
    def laid(self) -> tuple[Laid, ...]:
        return tuple(Laid(seen.card, seen.side, seen.lane) for seen in self.trick_cards)

    @property
    def other_design(self) -> bool:
        """Whether trick cards lie there that are not our printed ones."""
        return any(lane.other_design for lane in self.unread)

    @property
    def sure(self) -> bool:
        """Whether nothing is left to ask."""
        cards_sure = all(seen.sure for seen in self.trick_cards) and all(seen.sure for seen in self.beside)
        return cards_sure and not self.unsure and not self.unread

    def to_json(self) -> dict[str, Any]:
        return {
            "grid": self.grid.to_rows(),
            "unsure": [list(place) for place in self.unsure],
            "table": [
                {"side": one.side, "lane": one.lane, "suit": one.card.suit, "rank": one.card.rank, "sure": one.sure}
                for one in self.trick_cards
            ],
            "beside": [{"card": str(one.card), "sure": one.sure} for one in self.beside],
            "unread": [{"side": one.side, "lane": one.lane, "other_design": one.other_design} for one in self.unread],
        }
