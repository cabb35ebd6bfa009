"""Whose hand is which, in one photo of them all. Play goes clockwise, so one owner gives the rest."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import numpy as np

from threesomes.webapp.photos import Spread

_IN_A_LINE: Final = 0.2
"""Hands lie in a line if they stray from it by less than this share of its length."""


def round_the_table(spread: Spread, players: int) -> Spread:
    """Number the groups clockwise, and add an empty one for each player whose hand was not told apart."""
    groups = sorted({spot.group for spot in spread.spots})
    middles = [np.mean([at for spot in spread.spots if spot.group == group for at in spot.at], 0) for group in groups]
    order = [groups[place] for place in _clockwise(np.array(middles).reshape(-1, 2), mirrored=spread.mirrored)]
    spots = tuple(replace(spot, group=order.index(spot.group)) for spot in spread.spots)
    return replace(spread, spots=spots, owners=(None,) * max(len(groups), players))


def with_owner(spread: Spread, group: int, name: str, players: Sequence[str]) -> Spread:
    """Give a group to a player. The first time, the others follow; later, two hands change owners.

    Where a hand is missing from the photo, nobody can tell which seat was passed over, so none follow.

    Where there are more groups than players, a hand has been found in pieces, so a player may own several.
    """
    owners = [owner if owner in players else None for owner in spread.owners]
    is_whole = len({spot.group for spot in spread.spots}) >= len(players)
    if is_whole and not any(owners):
        first = players.index(name)
        for step in range(min(len(owners), len(players))):
            owners[(group + step) % len(owners)] = players[(first + step) % len(players)]
    else:
        if name in owners and len(owners) <= len(players):
            owners[owners.index(name)] = owners[group]
        owners[group] = name
    return replace(spread, owners=tuple(owners))


def _clockwise(middles: np.ndarray[tuple[int, ...], np.dtype[np.float64]], *, mirrored: bool) -> list[int]:
    """The places of these points, clockwise from the left; or, if they lie in a line, in the order of reading."""
    if len(middles) < 2:
        return list(range(len(middles)))
    offsets = (middles - middles.mean(axis=0)) * (-1 if mirrored else 1, 1)
    along, across = np.linalg.svd(offsets, compute_uv=False)
    if across < _IN_A_LINE * along:
        longer_side = int(np.ptp(offsets, axis=0).argmax())
        return sorted(range(len(offsets)), key=lambda place: offsets[place][longer_side])
    # A photo's y runs downwards, so a growing angle goes clockwise.
    return sorted(range(len(offsets)), key=lambda place: math.atan2(offsets[place][1], offsets[place][0]))
