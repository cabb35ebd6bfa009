"""Seeded tables of Threed in mid-game, and how a reading of one is marked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from benchmarks import artphotos
from threesomes.rules.threed.art import ART_CARDS, SIZE, ArtCard, Grid
from threesomes.rules.threed.tricks import SIDES, TRICK_CARDS, Laid, Side
from threesomes.vision.threed.images import Array, Image
from threesomes.vision.threed.table import TableReading

_MOST_LAID = 10
_MOST_WON = 6


@dataclass(frozen=True, eq=False)
class Scene:
    jpeg: bytes
    grid: Grid
    laid: frozenset[Laid]
    beside: frozenset[ArtCard]
    outlines: Array

    def marks(self, reading: TableReading) -> Counter[str]:
        """A table is *misleading* if any card is sure and wrong, or a trick card is missed without a word."""
        wrong = [seen.sure for seen, card in zip(reading.places, self.grid.cards, strict=True) if seen.card != card]
        wrong += [
            seen.sure for seen, one in zip(reading.trick_cards, reading.laid, strict=True) if one not in self.laid
        ]
        wrong += [seen.sure for seen in reading.beside if seen.card not in self.beside]
        noticed = {(seen.side, seen.lane) for seen in reading.trick_cards}
        noticed |= {(seen.side, seen.lane) for seen in reading.unread}
        wrong += [(one.side, one.lane) not in noticed for one in self.laid - set(reading.laid)]
        wrong += [False] * len(self.beside - {seen.card for seen in reading.beside})
        return Counter(exact=not wrong, misleading=any(wrong), asks=not reading.sure, grid=reading.grid == self.grid)


def random_scene(pictures: Sequence[Image], rng: Generator, side: int, ink: float = 1) -> Scene:
    """Up to ten trick cards, the pile, and in two tables of three some cards won."""
    grid = artphotos.random_grid(rng, hole=rng.random() < 0.6)
    lanes = rng.permutation(len(SIDES) * SIZE)[: rng.integers(_MOST_LAID + 1)].tolist()
    cards = rng.permutation(len(TRICK_CARDS))
    laid = [Laid(TRICK_CARDS[cards[lane]], SIDES[lane // SIZE], lane % SIZE) for lane in lanes]
    top, *others = (ART_CARDS[at] for at in rng.permutation(len(ART_CARDS)) if ART_CARDS[at] not in grid.cards)
    taken = others[: rng.integers(1, _MOST_WON + 1) * (rng.random() < 2 / 3)]
    won: dict[Side, list[ArtCard]] = {}
    for card in taken:
        won.setdefault(SIDES[rng.integers(len(SIDES))], []).append(card)
    table = artphotos.Table(pictures, seed=int(rng.integers(2**31)), side=side, room=1.3 * bool(won), ink=ink)
    lying = table.lay(grid, laid, top, won)
    outlines = np.array(table.outlines([one for one in lying if one.card]))
    return Scene(table.jpeg(lying), grid, frozenset(laid), frozenset([top, *taken]), outlines)
