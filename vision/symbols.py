"""What a corner index can print above its suit, and the rank that each language means by it."""

from threesomes.rules.cards import RANKS

SYMBOLS = (*RANKS, "1", "R", "D", "V", "B", "H", "JOKER")
"""The reader's classes, in order."""

COURT_LETTERS = {
    "english": {"A": "A", "J": "J", "Q": "Q", "K": "K"},
    "french": {"1": "A", "A": "A", "V": "J", "D": "Q", "R": "K"},
    "german": {"A": "A", "B": "J", "D": "Q", "K": "K"},
    "dutch": {"A": "A", "B": "J", "V": "Q", "H": "K"},
}
"""Each language's letters and their ranks. V is the French jack but the Dutch queen."""
