"""The 35 scraps, ranked exactly by what they leave the next player."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from math import comb
from typing import Final

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.cards import PACK, Card
from threesomes.rules.parsing import in_order
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, TABLE_SIZE, kinds_of

FULL_PACK: Final = len(PACK) - TABLE_SIZE
"""The cards left to draw from when seven have just been dealt."""

DANGER: Final = 0.01
"""Above this chance of the next player reaching the target, that chance counts for more than their expected points."""

_INDEX = {card: index for index, card in enumerate(PACK)}
# The 35 ways to scrap, as places among the seven cards.
_SCRAPS = tuple(combinations(range(TABLE_SIZE), SCRAP_SIZE))
_KEEPS = tuple(tuple(place for place in range(TABLE_SIZE) if place not in scrap) for scrap in _SCRAPS)
# How many draws it takes to get a card on the table. No turn has four, so a card that is gone rules its threesomes out.
_KEPT, _DRAWABLE, _GONE = 0, 1, 4


@dataclass(frozen=True, slots=True)
class Scrap:
    """Three cards to scrap and four to keep, with the next player's expected points and chance to reach the target."""

    cards: tuple[Card, ...]
    kept: tuple[Card, ...]
    expected: float
    chance: float | None = None

    @property
    def is_risky(self) -> bool:
        """Whether its chance is worth a mention."""
        return (self.chance or 0) >= DANGER


@dataclass(frozen=True, slots=True)
class _Tables:
    """What any three cards score, by their places in PACK."""

    points: NDArray[np.int8]  # 52 × 52 × 52
    triples: NDArray[np.intp]  # 3 × 22,100: every three cards
    scoring: NDArray[np.intp]  # 3 × 1,916: those that score
    scores: NDArray[np.int64]  # what each of those scores


def rank_scraps(
    cards: Collection[Card],
    scrapped: Collection[Card] = (),
    *,
    pack_left: int | None = None,
    needs: int | None = None,
    suited_run_points: int = 2,
) -> tuple[Scrap, ...]:
    """All 35 scraps from seven cards, best first. `analysis.analyse` is the way in for unchecked input.

    `scrapped` are known to be out of the pack. `pack_left` counts the pack where some scraps are unknown, and `needs`
    is what the next player lacks to reach the target.
    """
    table = in_order(cards)
    tables = _tables(suited_run_points)
    places = np.array([_INDEX[card] for card in table])
    draws_to_get = np.full((len(_SCRAPS), len(PACK)), _DRAWABLE, dtype=np.uint8)
    if not pack_is_empty(scrapped, pack_left):
        draws_to_get[:, [_INDEX[card] for card in (*table, *scrapped)]] = _GONE
    np.put_along_axis(draws_to_get, places[np.array(_KEEPS)], _KEPT, axis=1)

    expected = _expected_points(tables, draws_to_get)
    chances = [None] * len(_SCRAPS) if needs is None else _chances(tables, draws_to_get, places.tolist(), needs)
    scraps = [
        Scrap(tuple(table[place] for place in scrap), tuple(table[place] for place in keep), points, chance)
        for scrap, keep, points, chance in zip(_SCRAPS, _KEEPS, expected, chances, strict=True)
    ]
    scraps.sort(key=lambda scrap: (scrap.expected, scrap.chance or 0))
    if is_end_game(scraps):
        scraps.sort(key=lambda scrap: scrap.chance or 0)
    return tuple(scraps)


def pack_is_empty(scrapped: Collection[Card], pack_left: int | None) -> bool:
    """Whether the scraps are shuffled into a new pack before the next draw."""
    return pack_left == 0 or len(scrapped) == FULL_PACK


def is_end_game(scraps: Collection[Scrap]) -> bool:
    """Whether the scrap that leaves the fewest points still leaves a real chance of reaching the target."""
    _, chance = min((scrap.expected, scrap.chance or 0) for scrap in scraps)
    return chance > DANGER


def _expected_points(tables: _Tables, draws_to_get: NDArray[np.uint8]) -> list[float]:
    """Expectation is linear: add up each possible threesome's points times the share of draws that complete it.

    The sums are whole numbers until the last division, so scraps that are equally good come out exactly equal.
    """
    drawable = int(np.count_nonzero(draws_to_get[0] == _DRAWABLE))
    draws_completing = np.zeros(3 * _GONE + 1, dtype=np.int64)
    draws_completing[:4] = [comb(drawable - lacking, 3 - lacking) for lacking in range(4)]
    lacking = draws_to_get.T[tables.scoring].sum(axis=0, dtype=np.uint8)
    totals = tables.scores @ draws_completing.take(lacking)
    return [total / comb(drawable, 3) for total in totals.tolist()]


def _chances(tables: _Tables, draws_to_get: NDArray[np.uint8], places: list[int], needs: int) -> list[float]:
    """For each scrap, the share of draws that score `needs` or more.

    A chance is not linear, so every draw is scored. What a card or a pair on the table makes with each draw is worked
    out once, and each scrap adds up the rows of the cards it keeps.
    """
    drawable = draws_to_get == _DRAWABLE
    x, y, z = draws = tables.triples[:, drawable.any(axis=0)[tables.triples].all(axis=0)]
    points = tables.points
    drawn_pairs = np.stack((x, x, y)) * len(PACK) + np.stack((y, z, z))
    alone = points[x, y, z]
    with_card = {a: points[a].take(drawn_pairs).sum(axis=0, dtype=np.int8) for a in places}
    with_pair = {(a, b): points[a, b].take(draws).sum(axis=0, dtype=np.int8) for a, b in combinations(places, 2)}
    # After a reshuffle a card just scrapped can be drawn, but one that was kept cannot.
    without_card = {a: (draws != a).all(axis=0) for a in places}

    chances = []
    for keep in _KEEPS:
        kept = [places[place] for place in keep]
        rows = [alone, *(with_card[a] for a in kept), *(with_pair[pair] for pair in combinations(kept, 2))]
        lacking = needs - sum(int(points[three]) for three in combinations(kept, 3))
        possible = np.all([without_card[a] for a in kept], axis=0)
        enough = np.sum(rows, axis=0, dtype=np.int8) >= lacking
        chances.append(int(np.count_nonzero(enough & possible)) / int(np.count_nonzero(possible)))
    return chances


@cache
def _tables(suited_run_points: int) -> _Tables:
    triples = np.array(list(combinations(range(len(PACK)), 3))).T.copy()
    scores = np.array([len(kinds_of(*three, suited_run_points)) for three in combinations(PACK, 3)], dtype=np.int64)
    points = np.zeros((len(PACK),) * 3, dtype=np.int8)
    for x, y, z in permutations(triples):
        points[x, y, z] = scores
    return _Tables(points, triples, triples[:, scores > 0], scores[scores > 0])
