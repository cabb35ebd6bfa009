"""What is known of a table's playing cards from the frames so far. A game's own memory extends it."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field

from threesomes.rules.cards import Card
from threesomes.rules.game import StoredCard
from threesomes.vision.watching.places import MOST_PLACES, Place

Measure = Annotated[float, Field(ge=-100, le=100)]
Count = Annotated[int, Field(ge=0, le=10**9)]


@dataclass(frozen=True)
class View:
    """How the camera sees the table, and where on it the cards lie."""

    size: tuple[int, int]
    """The width and height of the frames."""
    tilt: Measure
    roll: Measure
    box: tuple[Measure, Measure, Measure, Measure]
    """Left, top, right and bottom of the cards' indices, on the table."""
    diagonal: Annotated[float, Field(gt=0.001, le=100)]
    """From one index of a card to the opposite one, on the table."""
    mirrored: bool = False
    """The camera gives mirror images."""


@dataclass(frozen=True)
class Tracking:
    view: View | None = None
    places: Annotated[tuple[Place, ...], Field(max_length=MOST_PLACES)] = ()
    settled: Annotated[tuple[StoredCard, ...], Field(max_length=MOST_PLACES)] = ()
    """The cards of the last full table that was dealt with."""
    looks: Count = 0
    """The frames read since the table came to rest."""

    def told(self, read_as: Card, card: Card) -> Self:
        """A player says that the card which the camera calls `read_as` is `card`."""
        others = tuple(place for place in self.places if place.card not in (read_as, card))
        return replace(self, places=(*(place.told(card) for place in self.places if place.card == read_as), *others))
