"""Practice: seven cards for one player, with no game around them."""

from collections.abc import Collection
from random import Random
from typing import Final

from threesomes.rules.cards import PACK, Card
from threesomes.rules.threesomes.advice import rank_scraps
from threesomes.rules.threesomes.scoring import TABLE_SIZE, check_scrap, find_threesomes
from threesomes.rules.threesomes.turns import Review

FEWEST_POINTS: Final = 3
"""A deal with less than this is no practice."""


def deal(rng: Random) -> tuple[Card, ...]:
    while True:
        cards = tuple(rng.sample(PACK, TABLE_SIZE))
        if len(find_threesomes(cards)) >= FEWEST_POINTS:
            return cards


def compare_scrap(cards: tuple[Card, ...], scrap: Collection[Card]) -> Review:
    """How a scrap from a fresh deal compares with the best. Raises `IllegalError` unless it is three of the cards."""
    check_scrap(scrap, cards)
    return Review.among(rank_scraps(cards), scrap, "the next player")
