"""What a corner index can print above its suit, and the rank that each language means by it."""

import numpy as np

from threesomes.rules.cards import RANKS
from threesomes.vision.finding import Floats, softmax

SYMBOLS = (*RANKS, "1", "R", "D", "V", "B", "H", "JOKER")
"""The reader's classes, in order."""

COURT_LETTERS = {
    "english": {"A": "A", "J": "J", "Q": "Q", "K": "K"},
    "french": {"1": "A", "A": "A", "V": "J", "D": "Q", "R": "K"},
    "german": {"A": "A", "B": "J", "D": "Q", "K": "K"},
    "dutch": {"A": "A", "B": "J", "V": "Q", "H": "K"},
}
"""Each language's letters and their ranks. V is the French jack but the Dutch queen."""


def print_chances(symbol_logits: Floats, suit_logits: Floats) -> Floats:
    """For each row of logits, the chance of each symbol in each suit, and then of the joker."""
    symbols, suits = softmax(symbol_logits), softmax(suit_logits)
    suited = symbols[:, :-1, None] * suits[:, None, :]
    return np.hstack([suited.reshape(len(symbols), -1), symbols[:, -1:]])
