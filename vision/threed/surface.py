"""Telling the bare table, as in the hole or an empty lane, from whatever may cover it."""

from typing import Final

import numpy as np

from threesomes.rules.threed.art import SIZE
from threesomes.vision.threed.images import Array
from threesomes.vision.threed.lattice import Lattice
from threesomes.vision.threed.likeness import tones
from threesomes.vision.threed.poses import patches
from threesomes.vision.threed.survey import Survey, near

_SWATCH: Final = (12, 12)
_SWATCH_SPAN: Final = 0.5
_TABLE_VARIES: Final = (0.45, 0.07, 0.09, 0.05)
"""From one part of a table to another: in lightness, redness, blueness and roughness."""
_UNDER_AN_OUTLINE: Final = (0.22, *_TABLE_VARIES[1:])
"""The hole often has a card's outline, but so has a pale card of the table's own colour."""
_LEAST_ALIKE: Final = 0.25
"""The share of the table round the grid that a bare place must resemble. An arm covers less."""


def is_bare(survey: Survey, lattice: Lattice, points: Array) -> Array:
    """For each point of the lattice, whether it looks like the table round the grid."""
    steps = np.arange(-1.8, SIZE + 1, 0.66)
    around = np.array([(x, y) for x in steps for y in steps if not (-0.7 < min(x, y) <= max(x, y) < SIZE - 0.3)])
    poses = lattice.poses(around)
    cards = np.concatenate([survey.outlines, survey.trick_poses, survey.landmarks])
    table = _swatches(survey, poses[survey.in_view(poses, _SWATCH_SPAN) & ~near(poses, cards, 0.85)])
    places = lattice.poses(points)
    allowed = np.where(near(places, survey.outlines)[:, None, None], _UNDER_AN_OUTLINE, _TABLE_VARIES)
    alike = (np.abs(_swatches(survey, places)[:, None] - table) < allowed).all(axis=2)
    return np.asarray(alike.sum(axis=1) > _LEAST_ALIKE * len(table))


def _swatches(survey: Survey, poses: Array) -> Array:
    """The mean tones and the roughness at each pose."""
    toned = tones(patches(survey.pyramid, poses, _SWATCH, _SWATCH_SPAN))
    roughness = sum(np.abs(np.diff(toned[:, 0], axis=axis)).mean(axis=(1, 2)) for axis in (1, 2)) / 2
    return np.column_stack([toned.mean(axis=(2, 3)), roughness])
