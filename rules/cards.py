"""Playing cards as frozen values. Each game names its own order of ranks."""

from dataclasses import dataclass
from typing import Final

from threesomes.rules.errors import UnreadableError
from threesomes.rules.messages import _, pgettext

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = ("S", "H", "D", "C")

RANK_NAMES: Final = {
    "A": pgettext("a rank", "ace"),
    "2": pgettext("a rank", "two"),
    "3": pgettext("a rank", "three"),
    "4": pgettext("a rank", "four"),
    "5": pgettext("a rank", "five"),
    "6": pgettext("a rank", "six"),
    "7": pgettext("a rank", "seven"),
    "8": pgettext("a rank", "eight"),
    "9": pgettext("a rank", "nine"),
    "10": pgettext("a rank", "ten"),
    "J": pgettext("a rank", "jack"),
    "Q": pgettext("a rank", "queen"),
    "K": pgettext("a rank", "king"),
}
SUIT_NAMES: Final = {"S": _("spades"), "H": _("hearts"), "D": _("diamonds"), "C": _("clubs")}


@dataclass(frozen=True, slots=True)
class Card:
    """One of the 52 cards, or the joker, whose rank is "JOKER" and whose suit is empty."""

    rank: str
    suit: str

    def __post_init__(self) -> None:
        if not (self.rank in RANKS and self.suit in SUITS) and (self.rank, self.suit) != ("JOKER", ""):
            raise UnreadableError(f"There is no card of rank {self.rank!r} and suit {self.suit!r}.")

    def __str__(self) -> str:
        """The code that the API and stored games use: "10H", "QS", "JOKER"."""
        return self.rank + self.suit

    @property
    def is_joker(self) -> bool:
        return not self.suit

    @property
    def name(self) -> str:
        """The card as it is said: "ten of hearts"."""
        return _NAMES[self]


JOKER: Final = Card("JOKER", "")
PACK: Final = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
BY_CODE: Final = {str(card): card for card in (*PACK, JOKER)}
_NAMES: Final = {JOKER: _("joker")} | {
    card: _("{rank} of {suit}", rank=RANK_NAMES[card.rank], suit=SUIT_NAMES[card.suit]) for card in PACK
}
