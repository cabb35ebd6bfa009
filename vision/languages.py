"""From what the cards print to what they are, given that one pack prints one language."""

from collections.abc import Iterable

import numpy as np

from threesomes.rules.cards import JOKER, PACK, RANKS, SUITS, Card
from threesomes.vision.finding import Floats
from threesomes.vision.reading import Letters, SeenCard
from threesomes.vision.symbols import COURT_LETTERS, SYMBOLS

NAMES = (*PACK, JOKER)
_PRIORS: dict[Letters, float] = {"english": 0.85, "french": 0.06, "german": 0.06, "dutch": 0.03}
_STRAY = 0.001
"""The weight of a letter from another language than the pack's."""
_MISTOLD = 0.003
"""The chance that the caller is wrong about the letters, as when the players change packs."""
_NUMBERS = {rank: rank for rank in RANKS if rank.isdigit()}


def _meanings(symbol: str, language: Letters) -> dict[str, float]:
    """The weight of each rank that a symbol may stand for. A stray V may be either of its two."""
    if rank := (_NUMBERS | COURT_LETTERS[language]).get(symbol):
        return {rank: 1}
    others = {other: prior for other, prior in _PRIORS.items() if symbol in COURT_LETTERS[other]}
    weights = dict.fromkeys((COURT_LETTERS[other][symbol] for other in others), 0.0)
    for other, prior in others.items():
        weights[COURT_LETTERS[other][symbol]] += _STRAY * prior / sum(others.values())
    return weights


def _translation(language: Letters) -> Floats:
    """A row for each thing that an index can print, and a column for each of NAMES."""
    printed = [(symbol, suit) for symbol in SYMBOLS[:-1] for suit in SUITS]
    table = np.zeros((len(printed) + 1, len(NAMES)), np.float32)
    for row, (symbol, suit) in enumerate(printed):
        for rank, weight in _meanings(symbol, language).items():
            table[row, NAMES.index(Card(rank, suit))] = weight
    table[-1, -1] = 1
    return table


_TRANSLATIONS = np.stack([_translation(language) for language in _PRIORS])
_CAN_MEAN = _TRANSLATIONS.sum(axis=0) > 0


def translate(prints: Floats, presence: Floats, letters: Letters | None = None) -> Floats:
    """For each card, the chance of each of NAMES. Every card has its say on the language, as far as it is a card."""
    priors = [prior * _MISTOLD + (language == letters) for language, prior in _PRIORS.items()]
    names = prints @ _TRANSLATIONS
    fit = names.sum(axis=2)
    support = np.log(priors) + np.log(presence * fit + 1 - presence).sum(axis=1)
    belief = np.exp(support - support.max())
    return np.asarray(np.tensordot(belief / belief.sum(), names / fit[..., None], axes=1), np.float32)


def printed_for(card: Card, prints: Floats) -> str:
    """The likeliest symbol among those that can mean the card."""
    return SYMBOLS[int((prints * _CAN_MEAN[:, NAMES.index(card)]).argmax()) // len(SUITS)]


def letters_shown(cards: Iterable[SeenCard]) -> Letters | None:
    """The language, if only one has every letter that the sure cards print."""
    letters = {seen.printed for seen in cards if seen.sure and seen.card != JOKER} - set(_NUMBERS)
    fitting = [language for language in _PRIORS if letters <= set(COURT_LETTERS[language])]
    return fitting[0] if len(fitting) == 1 else None
