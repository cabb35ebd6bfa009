"""Whether a doubtful card is there at all: a pack has one paper, one size of index, and none in a card's middle."""

import numpy as np

from threesomes.vision.corners import Corner
from threesomes.vision.finding import Floats
from threesomes.vision.joining import Group

_SIZE_SPREAD = 1.5
"""How far beyond the sizes of the plain indices perspective may take another."""
_DEEPEST_SHADOW = 0.4
"""How much darker than the darkest plain index a shadow may make another."""

# How much likelier a card is to be there at all, for being so.
_ODDS_ODD_SIZE = 0.05
_ODDS_ODD_PAPER = 0.1
_ODDS_ON_A_CARD = 0.2
_ODDS_JOKER = 0.15


def presences(groups: list[Group]) -> Floats:
    """For each group, the chance that it is a card, given the others."""
    plain = {group: [corner for corner in group.corners if corner.is_plain] for group in groups}
    outlines = {group: outline for group, corners in plain.items() if (outline := _outline(corners)) is not None}
    sizes = [corner.size for corners in plain.values() for corner in corners]
    darkest = min((corner.paper for corners in plain.values() for corner in corners), default=0)
    chances = []
    for group in groups:
        corner, odds = group.corners[0], _ODDS_JOKER if group.is_joker else 1.0
        if not plain[group]:
            if len(sizes) > 1 and not min(sizes) / _SIZE_SPREAD < corner.size < max(sizes) * _SIZE_SPREAD:
                odds *= _ODDS_ODD_SIZE
            if corner.paper < _DEEPEST_SHADOW * darkest:
                odds *= _ODDS_ODD_PAPER
            if any(_is_inside(corner.pose[:2], outline) for outline in outlines.values()):
                odds *= _ODDS_ON_A_CARD
        chances.append(group.presence * odds / (group.presence * odds + 1 - group.presence))
    return np.array(chances, np.float32)


def _outline(corners: list[Corner]) -> Floats | None:
    """The rectangle between a card's clearest index and the one diagonally opposite, if that was seen."""
    if not corners:
        return None
    start, step = corners[0].pose[:2], corners[0].pose[2:] / corners[0].size
    facing = [corner.pose[:2] for corner in corners if corner.pose[2:] @ step < 0]
    if not facing:
        return None
    end = max(facing, key=lambda centre: float(np.hypot(*(centre - start))))
    down = step * ((end - start) @ step)
    return np.array([start, start + down, end, end - down], np.float32)


def _is_inside(point: Floats, outline: Floats) -> bool:
    """A point inside a rectangle lies on the same side of all four edges."""
    edges, to_point = np.roll(outline, -1, axis=0) - outline, point - outline
    sides = edges[:, 0] * to_point[:, 1] - edges[:, 1] * to_point[:, 0]
    return bool((sides > 0).all() or (sides < 0).all())
