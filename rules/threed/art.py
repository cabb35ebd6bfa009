"""Art cards and the grid they lie in, as frozen values with a one-line text form."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple, Self

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.messages import _, pgettext
from threesomes.rules.words import listed, quoted

PICTURES: Final = tuple("ABCDEFGHI")
# Whatever a set's own art shows, each picture also goes by the symbol that its cards carry.
PICTURE_NAMES: Final = {
    "A": _("sun"),
    "B": _("moon"),
    "C": _("boat"),
    "D": pgettext("a picture", "heart"),
    "E": _("tree"),
    "F": pgettext("a picture", "drop"),
    "G": _("bolt"),
    "H": _("house"),
    "I": _("fish"),
}
PANELS: Final = (1, 2, 3)
SIZE: Final = 4
HOLE_CODE: Final = "__"


@dataclass(frozen=True, slots=True, order=True)
class ArtCard:
    """One of the 27 art cards: a panel, 1 to 3 from the left, of a picture, A to I."""

    picture: str
    panel: int

    def __post_init__(self) -> None:
        if self.picture not in PICTURES or self.panel not in PANELS:
            raise _unknown(f"{self.picture}{self.panel}")

    def __str__(self) -> str:
        return f"{self.picture}{self.panel}"

    @property
    def name(self) -> str:
        """The card as it is said: "moon 2"."""
        return _("{picture} {panel}", picture=PICTURE_NAMES[self.picture], panel=self.panel)

    @property
    def label(self) -> str:
        """The card for a message that a player or a script may get: "moon 2 (B2)"."""
        return _("{card} ({code})", card=self.name, code=str(self))

    @classmethod
    def parse(cls, code: object) -> "ArtCard":
        """The card written as "B2", in either case."""
        card = _BY_CODE.get(code.strip().upper()) if isinstance(code, str) else None
        if card is None:
            raise _unknown(code)
        return card


def _unknown(code: object) -> UnreadableError:
    return UnreadableError(
        _("There is no art card {code}. Write a picture, A to I, and a panel, 1 to 3: B2.", code=quoted(code))
    )


ART_CARDS: Final = tuple(ArtCard(picture, panel) for picture in PICTURES for panel in PANELS)
_BY_CODE: Final = {str(card): card for card in ART_CARDS}


class Place(NamedTuple):
    """A place in the grid. Rows and columns count from 0 at the top left; messages count from 1."""

    row: int
    column: int

    @property
    def number(self) -> int:
        """0 to 15, row by row."""
        return self.row * SIZE + self.column

    @property
    def name(self) -> str:
        return _("row {row}, column {column}", row=self.row + 1, column=self.column + 1)

    def touches(self, other: "Place") -> bool:
        return abs(self.row - other.row) + abs(self.column - other.column) == 1


PLACES: Final = tuple(Place(row, column) for row in range(SIZE) for column in range(SIZE))


@dataclass(frozen=True, slots=True)
class Grid:
    """The 16 places, row by row. No card lies twice, and at most one place, the hole, is None."""

    cards: tuple[ArtCard | None, ...]

    def __post_init__(self) -> None:
        if len(self.cards) != len(PLACES):
            raise UnreadableError(_("A grid has four rows of four places."))
        for card, count in Counter(self.cards).items():
            if count > 1:
                where = listed(place.name for place in PLACES if self[place] == card)
                if card is None:
                    raise IllegalError(_("The grid has holes at {places}, and can have only one.", places=where))
                raise IllegalError(
                    _("The {card} is in the grid more than once: {places}.", card=card.label, places=where)
                )

    def __getitem__(self, place: Place) -> ArtCard | None:
        return self.cards[place.number]

    def __str__(self) -> str:
        """One line that needs no escaping in a URL: "A1B2C3D1-E1__F2G1-…", where __ is the hole."""
        return "-".join("".join(code or HOLE_CODE for code in row) for row in self.to_rows())

    @classmethod
    def parse(cls, text: str) -> Self:
        """The grid that `str` wrote. Spaces, commas and slashes may stand between the cards."""
        codes = re.findall(r"..?", re.sub(r"[\s,/-]", "", text))
        return cls(tuple(None if code == HOLE_CODE else ArtCard.parse(code) for code in codes))

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str | None]]) -> Self:
        """The grid from four rows of four codes, with None for the hole."""
        if len(rows) != SIZE or any(len(row) != SIZE for row in rows):
            raise UnreadableError(_("A grid has four rows of four places."))
        return cls(tuple(None if code is None else ArtCard.parse(code) for row in rows for code in row))

    def to_rows(self) -> list[list[str | None]]:
        codes = [None if card is None else str(card) for card in self.cards]
        return [codes[start : start + SIZE] for start in range(0, len(codes), SIZE)]

    @property
    def hole(self) -> Place | None:
        return next((place for place, card in zip(PLACES, self.cards, strict=True) if card is None), None)

    def place_of(self, card: ArtCard) -> Place | None:
        return PLACES[self.cards.index(card)] if card in self.cards else None

    def put(self, place: Place, card: ArtCard | None) -> Self:
        """The grid with this card at this place; None takes the card there away."""
        return type(self)((*self.cards[: place.number], card, *self.cards[place.number + 1 :]))

    def slide(self, place: Place) -> Self:
        """The grid after the card at this place has slid into the hole."""
        hole = self.hole
        if hole is None:
            raise IllegalError(_("Nothing can slide: the grid has no hole."))
        if place not in PLACES or not place.touches(hole):
            raise IllegalError(
                _(
                    "The card at {place} cannot slide: it is not next to the hole at {hole}.",
                    place=place.name,
                    hole=hole.name,
                )
            )
        cards = list(self.cards)
        cards[hole.number], cards[place.number] = self[place], None
        return type(self)(tuple(cards))

    def threed(self, *, columns: bool = False) -> str | None:
        """The picture that lies complete, left to right in a row or, with `columns`, top to bottom."""
        for line in lines(columns=columns):
            cards = [card for panel, place in enumerate(line, 1) if (card := self[place]) and card.panel == panel]
            if len(cards) == len(PANELS) and len({card.picture for card in cards}) == 1:
                return cards[0].picture
        return None


_ACROSS: Final = tuple(
    tuple(Place(row, start + step) for step in range(3)) for row in range(SIZE) for start in range(SIZE - 2)
)
_DOWN: Final = tuple(tuple(Place(place.column, place.row) for place in line) for line in _ACROSS)


def lines(*, columns: bool) -> tuple[tuple[Place, ...], ...]:
    """Every three places where panels 1, 2 and 3 make a Threed."""
    return _ACROSS + _DOWN if columns else _ACROSS


def collected(cards: Iterable[ArtCard]) -> str | None:
    """The picture, if any, of which these won cards hold all three panels."""
    counts = Counter(card.picture for card in set(cards))
    return min((picture for picture, count in counts.items() if count == len(PANELS)), default=None)
