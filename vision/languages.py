"""From what the cards print to what they are, given that one pack prints one language."""

import numpy as np

from threesomes.rules.cards import JOKER, PACK, RANKS, SUITS, Card
from threesomes.vision.finding import Floats
from threesomes.vision.symbols import COURT_LETTERS, SYMBOLS

NAMES = (*PACK, JOKER)
_PRIORS = {"english": 0.85, "french": 0.06, "german": 0.06, "dutch": 0.03}
_STRAY = 0.003
"""The weight of a letter from another language than the pack's."""


def _translation(language: str) -> Floats:
    """A row for each thing that an index can print, and a column for each of NAMES."""
    own = {rank: rank for rank in RANKS if rank.isdigit()} | COURT_LETTERS[language]
    anyone = {letter: rank for letters in reversed(COURT_LETTERS.values()) for letter, rank in letters.items()}
    printed = [(symbol, suit) for symbol in SYMBOLS[:-1] for suit in SUITS]
    table = np.zeros((len(printed) + 1, len(NAMES)), np.float32)
    for row, (symbol, suit) in enumerate(printed):
        table[row, NAMES.index(Card((anyone | own)[symbol], suit))] = 1 if symbol in own else _STRAY
    table[-1, -1] = 1
    return table


_TRANSLATIONS = np.stack([_translation(language) for language in _PRIORS])


def translate(prints: Floats, presence: Floats) -> Floats:
    """For each card, the chance of each of NAMES. Every card has its say on the language, as far as it is a card."""
    names = prints @ _TRANSLATIONS
    fit = names.sum(axis=2)
    support = np.log(list(_PRIORS.values())) + np.log(presence * fit + 1 - presence).sum(axis=1)
    belief = np.exp(support - support.max())
    return np.asarray(np.tensordot(belief / belief.sum(), names / fit[..., None], axes=1), np.float32)
