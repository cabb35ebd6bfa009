"""Tell a card that has gone from one that is under an arm: where it has gone, the table shows.

The table's colour is taken from around the cards of the same frame, so a change of light does no harm.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.cards import Card
from threesomes.vision.imaging import Pixels
from threesomes.vision.watching.places import Place
from threesomes.vision.watching.plane import Points
from threesomes.vision.watching.sight import Glimpse

# In half widths of a card, from its middle.
_INSIDE, _WHOLE_CARD, _OUTSIDE, _AROUND = 0.8, 1.55, 1.8, 3.0

_TOLERANCE: Final = np.array([0.38, 0.12, 0.12])
"""How far a plain table's brightness and two tints may stray, as logs. A shadow changes only the first."""
_PATTERN_SPREADS: Final = 4
_BARE_SHARE: Final = 0.7
_MOST_PAPER: Final = 0.01
"""An arm may be of the table's colour, but it seldom covers a card to its ends."""
_PAPER_TOLERANCE: Final = 0.2
_BLACK_LEVEL: Final = 15


def bare_places(frame: Pixels, glimpses: Sequence[Glimpse], places: Sequence[Place]) -> frozenset[Card]:
    """The cards at these places that were not glimpsed, and under whose places the table can be seen."""
    missing = [place for place in places if all(seen.card != place.card for seen in glimpses)]
    if not (glimpses and missing):
        return frozenset()
    middles = np.array([place.at for place in missing] + [seen.at for seen in glimpses])
    seen_at, seen_reach = np.array([seen.at for seen in glimpses]), np.array([seen.reach for seen in glimpses])
    reaches = seen_reach[np.linalg.norm(middles[:, None] - seen_at, axis=2).argmin(axis=1)]
    # A card that lay nearer the lens than those in view looked larger than they do.
    reaches[: len(missing)] = np.maximum(reaches[: len(missing)], [place.reach for place in missing])
    around = (seen_at[:, None] + seen_reach[:, None] * _disc(_AROUND, 15)).reshape(-1, 2)
    table = _colours(frame, around[_clear_of(around, middles, reaches)])
    if not len(table):
        return frozenset()
    usual = np.median(table, axis=0)
    # The nearest third of the samples give the table's spread: the rest may be an arm, or the pack.
    tolerance = np.maximum(_TOLERANCE, _PATTERN_SPREADS * np.quantile(np.abs(table - usual), 1 / 3, axis=0))

    faces = _colours(frame, (seen_at[:, None] + seen_reach[:, None] * _disc(_INSIDE, 5)).reshape(-1, 2))
    paper = faces[np.argsort(faces[:, 0])[len(faces) * 2 // 3]] if len(faces) else usual

    def shows_table(middle: Points, reach: Points) -> bool:
        inside = _colours(frame, middle + reach * _disc(_INSIDE, 9))
        if not len(inside) or (np.abs(inside - usual) < tolerance).all(axis=1).mean() < _BARE_SHARE:
            return False
        points = middle + reach * _disc(_WHOLE_CARD, 21)
        whole = _colours(frame, points[_clear_of(points, seen_at, seen_reach)])
        is_paper = (np.abs(whole - paper) < _PAPER_TOLERANCE).all(axis=1) & (np.abs(whole - usual) > tolerance).any(
            axis=1
        )
        return bool(is_paper.sum() <= _MOST_PAPER * len(points))

    return frozenset(
        place.card for number, place in enumerate(missing) if shows_table(middles[number], reaches[number])
    )


def _clear_of(points: Points, middles: Points, reaches: Points) -> NDArray[np.bool_]:
    """Which points are beyond the corners of all these cards, however they are turned."""
    return np.asarray(np.linalg.norm((points[:, None] - middles) / reaches, axis=2).min(axis=1) > _OUTSIDE)


def _disc(radius: float, across: int) -> Points:
    steps = np.linspace(-radius, radius, across)
    points = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    return np.asarray(points[np.hypot(*points.T) <= radius])


def _colours(frame: Pixels, points: Points) -> Points:
    """The brightness and the two tints at each of the points that is in the frame."""
    columns, rows = np.rint(points[((points >= 0) & (points <= np.array(frame.shape[1::-1]) - 2)).all(axis=1)]).T
    columns, rows = columns.astype(int), rows.astype(int)
    pixels = np.mean([frame[rows + down, columns + right] for down in (0, 1) for right in (0, 1)], axis=0)
    blue, green, red = np.log(pixels + _BLACK_LEVEL).T
    return np.stack([(blue + green + red) / 3, red - green, blue - green], axis=1)
