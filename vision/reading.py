"""What the recogniser says about a photo."""

from dataclasses import dataclass
from typing import Any, Literal

from threesomes.rules.cards import Card

Point = tuple[int, int]
Problem = Literal["dark", "blurred", "distant"]

ADVICE: dict[Problem, str] = {
    "dark": "The photo is too dark to read well. Add light or use the flash.",
    "blurred": "The photo is blurred. Hold the phone still and tap the cards to focus.",
    "distant": "The cards are too far away to read well. Move closer.",
}


@dataclass(frozen=True)
class SeenCard:
    """One card in a photo. Positions and sizes are in pixels of the upright photo at its full size."""

    card: Card
    confidence: float
    sure: bool
    """False means "ask the user"."""
    alternatives: tuple[Card, ...]
    """Other likely names, the likeliest first."""
    at: tuple[Point, ...]
    """The centre of each corner index, the clearest first."""
    size: float
    """From the centre of the rank to the centre of the suit in the clearest index, which is about twice as tall."""
    angle: float
    """Degrees clockwise from upright at which the clearest index lies."""
    raw: Card
    """The name that the corners gave before other cards and the caller's hints were weighed."""
    conflict: bool = False
    """The card is plainly there although the caller ruled it out."""

    def to_json(self) -> dict[str, Any]:
        return {
            "card": str(self.card),
            "confidence": round(self.confidence, 4),
            "sure": self.sure,
            "alternatives": [str(card) for card in self.alternatives],
            "at": [list(point) for point in self.at],
            "conflict": self.conflict,
        }


@dataclass(frozen=True)
class Reading:
    """The cards in a photo, each once, row by row from the top left."""

    width: int
    height: int
    cards: tuple[SeenCard, ...]
    problems: tuple[Problem, ...] = ()
    """Why the photo was hard to read, if it was; `ADVICE` has a sentence for each."""

    def to_json(self) -> dict[str, Any]:
        return {
            "width": self.width,
            "height": self.height,
            "cards": [seen.to_json() for seen in self.cards],
            "problems": [{"problem": problem, "advice": ADVICE[problem]} for problem in self.problems],
        }
