"""The order in which a reading lists its cards."""

from dataclasses import replace

import numpy as np

from threesomes.vision.reading import SeenCard

_ROW_GAP = 4
"""In index sizes: about half a card."""


def in_reading_order(cards: list[SeenCard]) -> list[SeenCard]:
    """Row by row, with the groups numbered as they come.

    Where most cards show one corner, as in a fan, their middles are unknown and there is one row.
    """
    middles = {card: np.mean(card.at, axis=0) for card in cards}
    has_rows = 2 * sum(len(card.at) > 1 for card in cards) > len(cards)
    rows: list[list[SeenCard]] = []
    for card in sorted(cards, key=lambda card: middles[card][1]):
        if not rows or (has_rows and middles[card][1] - middles[rows[-1][-1]][1] > _ROW_GAP * card.size):
            rows.append([])
        rows[-1].append(card)
    ordered = [card for row in rows for card in sorted(row, key=lambda card: middles[card][0])]
    groups = list(dict.fromkeys(card.group for card in ordered))
    return [replace(card, group=groups.index(card.group)) for card in ordered]
