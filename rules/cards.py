"""Playing cards as frozen values. Each game names its own order of ranks."""

from dataclasses import dataclass
from typing import Final

from threesomes.rules.errors import UnreadableError

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = ("S", "H", "D", "C")

RANK_NAMES: Final = dict(
    zip(
        RANKS,
        ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"),
        strict=True,
    )
)
SUIT_NAMES: Final = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))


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
        return "joker" if self.is_joker else f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"


JOKER: Final = Card("JOKER", "")
PACK: Final = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
BY_CODE: Final = {str(card): card for card in (*PACK, JOKER)}
