"""Giving each place a different card, and saying which of those choices are beyond doubt.

`evidence` has a row for each place, and a column for each art card and, last, for the hole.
"""

from typing import Final

import numpy as np

from threesomes.rules.threed.art import ART_CARDS, PLACES
from threesomes.vision.threed.images import Array

HOLE: Final = len(ART_CARDS)

_SURE: Final = 2.0
"""The least evidence for a sure card."""
_LEAD: Final = 3.0
"""And its least lead over any other card that could be there."""


def assigned(evidence: Array) -> Array:
    """A different column for each row: the clearest first, and then any swap of two that adds to the evidence."""
    left, rows = evidence.copy(), np.arange(len(evidence))
    chosen = np.empty(len(evidence), int)
    for _ in rows:
        row, column = np.unravel_index(left.argmax(), left.shape)
        chosen[row] = column
        left[row] = left[:, column] = -np.inf
    while True:
        changes = evidence[:, chosen] - evidence[rows, chosen][:, None]
        gains = changes + changes.T
        if gains.max() < 1e-6:
            return chosen
        one, other = np.unravel_index(gains.argmax(), gains.shape)
        chosen[one], chosen[other] = chosen[other], chosen[one]


def beyond_doubt(evidence: Array, chosen: Array) -> Array:
    """For each row, whether its choice is sure. The first 16 rows are the grid's."""
    rows = np.arange(len(evidence))
    own, rivals = evidence[rows, chosen], evidence.copy()
    rivals[rows, chosen] = -np.inf
    # A card that is plainly somewhere else is no rival here.
    for row in rows[own > _SURE]:
        rivals[rivals[:, chosen[row]] < own[row] - _LEAD, chosen[row]] = -np.inf
    cards = (own > _SURE) & (own - rivals.max(axis=1) > _LEAD) & (chosen != HOLE)
    # A hole is known only by what it lacks, so every other place must show a card.
    others_shown = ((own > 0) | (chosen == HOLE))[: len(PLACES)].all()
    hole = (chosen == HOLE) & (own >= 0) & (rivals.max(axis=1) < 0) & others_shown
    return np.asarray(cards | hole)
