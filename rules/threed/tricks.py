"""Trick cards: the suits to follow, where cards cross, and who wins a trick."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.messages import _, pgettext
from threesomes.rules.threed.art import PLACES, SIZE, Place

Side = Literal["bottom", "left", "top", "right"]

SIDES: Final[tuple[Side, ...]] = ("bottom", "left", "top", "right")  # clockwise, with the art upright from the bottom
SIDE_NAMES: Final = {
    "bottom": pgettext("a side of the grid", "bottom"),
    "left": pgettext("a side of the grid", "left"),
    "top": pgettext("a side of the grid", "top"),
    "right": pgettext("a side of the grid", "right"),
}
SUITS: Final = ("red", "yellow", "green", "blue", "purple")
_SUIT_NAMES: Final = dict(zip(SUITS, (_("red"), _("yellow"), _("green"), _("blue"), _("purple")), strict=True))
RANKS: Final = range(1, 10)
HAND_SIZES: Final = {3: 12, 4: 11}  # by the number of players
DEFAULT_MOVES: Final = (6, 5, 5, 4, 4, 3, 3, 2, 2)  # for ranks 1 to 9; only the first and the last are published


@dataclass(frozen=True, slots=True)
class TrickCard:
    """A rank from 1 to 9 in a suit of any name."""

    suit: str
    rank: int

    def __post_init__(self) -> None:
        if not self.suit:
            raise UnreadableError(_("Every trick card needs the name of its suit."))
        check_rank(self.rank)

    def __str__(self) -> str:
        return f"{self.suit} {self.rank}"

    @property
    def name(self) -> str:
        """The card as it is said: "red 7"."""
        return _("{suit} {rank}", suit=suit_name(self.suit), rank=self.rank)


def suit_name(suit: str) -> str:
    return _SUIT_NAMES.get(suit, suit)


def check_rank(rank: int) -> None:
    if rank not in RANKS:
        raise IllegalError(_("A trick card's rank is from 1 to 9, and cannot be {rank}.", rank=rank))


TRICK_CARDS: Final = tuple(TrickCard(suit, rank) for suit in SUITS for rank in RANKS)


@dataclass(frozen=True, slots=True)
class Laid:
    """A trick card on the table. Its lane is a column at the top or bottom, and a row at the left or right."""

    card: TrickCard
    side: Side
    lane: int

    def points_at(self, place: Place) -> bool:
        return self.lane == (place.column if faces_columns(self.side) else place.row)


def faces_columns(side: Side) -> bool:
    return side in ("top", "bottom")


def lane_name(side: Side, lane: int) -> str:
    return _("column {number}", number=lane + 1) if faces_columns(side) else _("row {number}", number=lane + 1)


def places_along(side: Side, lane: int) -> tuple[Place, ...]:
    """The four places at which a card in this lane points."""
    return tuple(Place(step, lane) if faces_columns(side) else Place(lane, step) for step in range(SIZE))


def free_lanes(table: Sequence[Laid], side: Side) -> tuple[int, ...]:
    used = {laid.lane for laid in table if laid.side == side}
    return tuple(lane for lane in range(SIZE) if lane not in used)


def suits_to_follow(table: Sequence[Laid]) -> tuple[str, ...]:
    """The suits that lie face up. When there are none, any suit may be played."""
    return tuple(dict.fromkeys(laid.card.suit for laid in table))


def playable(hand: Sequence[TrickCard], table: Sequence[Laid]) -> tuple[TrickCard, ...]:
    """The cards of a suit that lies face up or, if the hand has none, all of it."""
    suits = suits_to_follow(table)
    return tuple(card for card in hand if card.suit in suits) or tuple(hand)


def trick_at(table: Sequence[Laid], place: Place) -> tuple[Laid, ...]:
    """The cards that point at this place, in the order played."""
    return tuple(laid for laid in table if laid.points_at(place))


def crossings(table: Sequence[Laid], players: int) -> tuple[Place, ...]:
    """The places at which as many cards point as there are players."""
    rows, columns = [0] * SIZE, [0] * SIZE
    for laid in table:
        (columns if faces_columns(laid.side) else rows)[laid.lane] += 1
    return tuple(place for place in PLACES if rows[place.row] + columns[place.column] == players)


@dataclass(frozen=True, slots=True)
class Verdict:
    """Which card wins a trick, as an index into the cards in the order played, and why."""

    winner: int
    reason: str


def judge(cards: Sequence[TrickCard]) -> Verdict:
    """The highest card of the commonest suit wins. If suits tie, the suit of the card played last counts."""
    if len(cards) not in HAND_SIZES:
        raise IllegalError(_("A trick has three or four cards, and this one has {count}.", count=len(cards)))
    if twice := [card for card, count in Counter(cards).items() if count > 1]:
        raise IllegalError(_("The {card} is in the trick twice.", card=twice[0].name))
    counts = Counter(card.suit for card in cards)
    commonest = [suit for suit, count in counts.items() if count == max(counts.values())]
    # Among four cards or fewer, a tie always takes in the last card's suit.
    suit = commonest[0] if len(commonest) == 1 else cards[-1].suit
    best = max((card for card in cards if card.suit == suit), key=lambda card: card.rank)
    if len(commonest) > 1:
        why = _("Suits tie, so {suit}, played last, counts.", suit=suit_name(suit))
    else:
        why = _(
            "The commonest suit is {suit}, and the {rank} is its highest card.", suit=suit_name(suit), rank=best.rank
        )
    return Verdict(cards.index(best), why)


def possible_winners(trick: Sequence[Laid]) -> list[Laid]:
    """The cards that may have won a trick whose order of play is not known: several, if suits tie."""
    orders = ([*(other for other in trick if other != last), last] for last in trick)
    return list(dict.fromkeys(order[judge([laid.card for laid in order]).winner] for order in orders))
