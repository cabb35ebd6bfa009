"""What one frame showed. It holds no pixels, so a test can make one up."""

from dataclasses import dataclass

from threesomes.rules.cards import Card

Point = tuple[float, float]
"""In the frame's pixels."""


@dataclass(frozen=True)
class Glimpse:
    """One card in one frame."""

    card: Card
    at: Point
    """Its middle."""
    reach: Point
    """Half a card's width on the table there, as it looks across the frame and down it."""
    confidence: float = 1.0
    sure: bool = True
    corners: int = 2
    alternatives: tuple[Card, ...] = ()

    def covers(self, point: Point) -> bool:
        """Whether this card lies where a card with its middle at that point did."""
        across, down = ((point[axis] - self.at[axis]) / self.reach[axis] for axis in (0, 1))
        return across**2 + down**2 < 1


@dataclass(frozen=True)
class Sight:
    seconds: float
    glimpses: tuple[Glimpse, ...]
    bare: frozenset[Card] = frozenset()
    """The cards that were not seen, and in whose places the table shows. Any other may be under an arm."""
    unrest: float = 1.0
    """For how many seconds before it the table may have been changing: 0 if nothing has moved since the last sight."""
