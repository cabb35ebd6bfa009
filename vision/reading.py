"""What the recogniser says about a photo."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from threesomes.rules.cards import BY_CODE, Card
from threesomes.rules.messages import _

Point = tuple[int, int]
Problem = Literal["dark", "blurred", "distant", "crowded"]
Letters = Literal["english", "french", "german", "dutch"]

ADVICE: dict[Problem, str] = {
    "dark": _("The photo is too dark to read well. Add light or use the flash."),
    "blurred": _("The photo is blurred. Hold the phone still and tap the cards to focus."),
    "distant": _("The cards are too far away to read well. Move closer."),
    "crowded": _("There is too much in this photo to read it all, so cards may be missing. Take it in parts."),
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
    group: int = 0
    """The same for cards that lie together as one hand."""
    twice: bool = False
    """The card plainly lies there once more than the packs allow."""
    printed: str = ""
    """What its index shows above the suit, such as "7", "Q" or "V"."""
    legible: bool = False
    """What its index shows is sure, so that only the pack's language can leave the card in doubt."""

    def to_json(self) -> dict[str, Any]:
        return {
            "card": str(self.card),
            "confidence": self.confidence,
            "sure": self.sure,
            "alternatives": [str(card) for card in self.alternatives],
            "at": [list(point) for point in self.at],
            "conflict": self.conflict,
            "group": self.group,
            "twice": self.twice,
            "printed": self.printed,
            "legible": self.legible,
            "size": self.size,
            "angle": self.angle,
            "raw": str(self.raw),
        }

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> Self:
        cards = {name: BY_CODE[given[name]] for name in ("card", "raw")}
        alternatives = tuple(BY_CODE[code] for code in given["alternatives"])
        return cls(**{**given, **cards, "alternatives": alternatives, "at": tuple(map(tuple, given["at"]))})


@dataclass(frozen=True)
class UnreadCard:
    """A card that lies face up and could not be read. Only `at` is written as JSON."""

    at: Point
    """Its middle."""
    corners: tuple[Point, ...] = field(default=(), compare=False)
    """Of its outline, clockwise from the top left."""
    likely: tuple[Card, ...] = field(default=(), compare=False)
    """Guesses at its name, the likeliest first."""


@dataclass(frozen=True)
class Reading:
    """The cards in a photo, row by row from the top left."""

    width: int
    height: int
    cards: tuple[SeenCard, ...]
    problems: tuple[Problem, ...] = ()
    """Why the photo was hard to read, if it was; `ADVICE` has a sentence for each."""
    mirrored: bool = False
    """The picture was a mirror image. Positions stay those of the photo as it was given."""
    letters: Letters | None = None
    """The pack's index letters, if the cards showed them."""
    unread: tuple[UnreadCard, ...] = ()
    """They are never among `cards`, and backs are not listed."""

    def to_json(self) -> dict[str, Any]:
        return {
            "width": self.width,
            "height": self.height,
            "cards": [seen.to_json() for seen in self.cards],
            "unread": [{"at": list(card.at)} for card in self.unread],
            "problems": [{"problem": problem, "advice": ADVICE[problem]} for problem in self.problems],
            "mirrored": self.mirrored,
            "letters": self.letters,
        }

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> Self:
        """The reading that `to_json` wrote, whole."""
        cards = tuple(map(SeenCard.from_json, given["cards"]))
        unread = tuple(UnreadCard(tuple(card["at"])) for card in given.get("unread", ()))
        problems = tuple(one["problem"] for one in given["problems"])
        return cls(**{**given, "cards": cards, "unread": unread, "problems": problems})
