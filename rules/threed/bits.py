"""Trick cards as bits, so that a hand or a trick is one number, and tricks can be judged by the thousand."""

from collections.abc import Iterable
from functools import cache
from typing import Final, NamedTuple

from threesomes.rules.threed.tricks import RANKS, TRICK_CARDS, TrickCard

BIT: Final = {card: 1 << index for index, card in enumerate(TRICK_CARDS)}
CARD: Final = {bit: card for card, bit in BIT.items()}
EVERY_CARD: Final = sum(CARD)


def bits(cards: Iterable[TrickCard]) -> int:
    return sum(BIT[card] for card in set(cards))


def cards_in(mask: int) -> tuple[TrickCard, ...]:
    return tuple(card for bit, card in CARD.items() if bit & mask)


SUIT_OF: Final = {BIT[card]: bits(TrickCard(card.suit, rank) for rank in RANKS) for card in TRICK_CARDS}
"""For each card, the nine of its suit."""


@cache
def with_moves(table_of_moves: tuple[int, ...], slides: int) -> int:
    """The cards that give at least this many moves."""
    return bits(card for card in TRICK_CARDS if table_of_moves[card.rank - 1] >= slides)


class Contest(NamedTuple):
    """What each card would do as the last of a trick."""

    winning: int  # the cards that win it
    losing: tuple[tuple[int, int], ...]  # each: cards that lose, and the card that they lose to


@cache
def contest(trick: int) -> Contest:
    """Takes the two or three cards of a trick that lacks its last."""
    suits = {SUIT_OF[bit] for bit in CARD if bit & trick}
    longest = max(suits, key=lambda suit: (suit & trick).bit_count())
    most = (longest & trick).bit_count()
    losing: dict[int, int] = {}
    for suit in sorted(set(SUIT_OF.values())):
        last_suit_counts = (suit & trick).bit_count() + 1 >= most
        if best := _highest(trick & (suit if last_suit_counts else longest)):
            lower = suit & (best - 1) if last_suit_counts else suit
            losing[best] = losing.get(best, 0) | lower & ~trick
    winning = EVERY_CARD & ~trick & ~sum(losing.values())
    return Contest(winning, tuple((cards, best) for best, cards in losing.items() if cards))


def _highest(cards: int) -> int:
    return (1 << cards.bit_length()) >> 1
