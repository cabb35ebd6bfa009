"""Geometry tables for the adviser, each built on first use. Places are numbers here, 0 to 15."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.threed.art import PLACES, Place, lines
from threesomes.rules.threed.slides import MOST_MOVES

OFF: Final = len(PLACES)  # the place of a card that is not in the grid
FAR: Final = MOST_MOVES + 1  # more slides than any trick gives

_NEIGHBOURS: Final = tuple(tuple(other.number for other in PLACES if other.touches(place)) for place in PLACES)


@cache
def distances(*, columns: bool, refill_taken: bool) -> NDArray[np.uint8]:
    """The fewest slides that finish a picture, by the places of its panels 1, 2 and 3 and of the hole.

    One panel may be OFF: it is then the refill. A panel at the hole's own place is the card just taken from there,
    and finishes the picture only with `refill_taken`.
    """
    if refill_taken:
        table = distances(columns=columns, refill_taken=False).copy()
        for hole in range(OFF):
            for panel in range(3):
                by_panel = np.moveaxis(table[..., hole], panel, 0)
                by_panel[hole] = by_panel[OFF]
        return table

    table = np.full((OFF + 1, OFF + 1, OFF + 1, OFF), FAR, np.uint8)
    for line in lines(columns=columns):
        first, second, third = (place.number for place in line)
        table[first, second, third, [hole for hole in range(OFF) if PLACES[hole] not in line]] = 0
        table[OFF, second, third, first] = table[first, OFF, third, second] = table[first, second, OFF, third] = 0
    for _ in range(MOST_MOVES):
        for hole, neighbours in enumerate(_NEIGHBOURS):
            for mover in neighbours:
                after = np.arange(OFF + 1)
                after[[mover, hole]] = hole, mover
                onward = table[..., mover].take(after, 0).take(after, 1).take(after, 2)
                np.minimum(table[..., hole], onward + 1, out=table[..., hole])
    return table


@dataclass(frozen=True, slots=True)
class Reach:
    """Every arrangement that slides from one hole can make, each by its shortest way, shortest first."""

    slides: tuple[tuple[Place, ...], ...]
    lengths: NDArray[np.intp]
    moved: NDArray[np.intp]  # [arrangement, place]: where what lay at that place lies now; OFF stays OFF
    holes: NDArray[np.intp]


@cache
def reach(hole: int, moves: int) -> Reach:
    start = tuple(range(OFF + 1))
    ways: dict[tuple[int, ...], tuple[Place, ...]] = {start: ()}
    queue = [start]
    for moved in queue:
        if len(ways[moved]) == moves:
            break
        for mover in _NEIGHBOURS[moved[hole]]:
            after = list(moved)
            after[moved.index(mover)], after[hole] = moved[hole], mover
            if (arrangement := tuple(after)) not in ways:
                ways[arrangement] = (*ways[moved], PLACES[mover])
                queue.append(arrangement)
    table = np.array(queue, np.intp)
    return Reach(tuple(ways.values()), np.array([len(way) for way in ways.values()], np.intp), table, table[:, hole])
