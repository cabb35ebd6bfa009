"""Corners with the networks' answers made up, and the cards that are decided from them."""

import numpy as np

from threesomes.rules.cards import BY_CODE, PACK, SUITS
from threesomes.vision.config import load_config
from threesomes.vision.copies import split_copies
from threesomes.vision.corners import Corner
from threesomes.vision.joining import join
from threesomes.vision.naming import Hints, name_cards
from threesomes.vision.symbols import SYMBOLS

PRINTS = [symbol + suit for symbol in SYMBOLS[:-1] for suit in SUITS] + ["JOKER"]
ACROSS, DOWN = 110, 150
"""Between a card's indices. The card is 134 by 200."""


def corner(reading, x=0, y=0, down=20, index=1.0, whole=1.0, mirrored=0.0):
    reading = {reading: 1} if isinstance(reading, str) else reading
    prints = np.array([reading.get(name, 1e-6) for name in PRINTS], np.float32)
    return Corner(np.array([x, y, 0, down], np.float32), 0.9, index, whole, prints / prints.sum(), mirrored)


def card(top, bottom=None, x=0, y=0, **bottom_is):
    return [corner(top, x, y), corner(bottom or top, x + ACROSS, y + DOWN, -20, **bottom_is)]


def left_edge(reading, x=0, y=0):
    """What shows of a covered card with four indices."""
    return [corner(reading, x, y), corner(reading, x, y + DOWN, -20)]


def four_indices(reading, x=0, y=0):
    return left_edge(reading, x, y) + left_edge(reading, x + ACROSS, y)


def row(*readings):
    return [each for place, reading in enumerate(readings) for each in card(reading, x=400 * place)]


def decide(corners, expect=None, without=None, **hints):
    possible = None if without is None else set(PACK) - {BY_CODE[without]}
    return name_cards(split_copies(join(corners)), load_config(), Hints(expect, possible, **hints), 1)


def said(cards):
    return " ".join(f"{seen.card}{'' if seen.sure else '?'}" for seen in cards)
