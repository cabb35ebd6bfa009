"""Where cards lie in a photo, many at a time, and what the photo shows there.

A *pose* is an affine matrix of 3 by 3 that takes a card's own coordinates, from -0.5 to 0.5 across and down, to the
photo's. Over one card that is close enough to perspective.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from threesomes.vision.crops import Pyramid
from threesomes.vision.imaging import Size, imaging
from threesomes.vision.outlines import Outline
from threesomes.vision.threed.images import UNIT_SQUARE, Array, Image

CARD_CORNERS: Final = UNIT_SQUARE - 0.5
QUARTER_TURNS: Final = np.stack([np.linalg.matrix_power([[0, -1, 0], [1, 0, 0], [0, 0, 1]], n) for n in range(4)])
"""`pose @ QUARTER_TURNS[n]` has the same outline, with its top left corner n corners further clockwise."""


def poses_of(corners: Array) -> Array:
    """The pose nearest to each four corners."""
    poses = np.zeros((*corners.shape[:-2], 3, 3))
    poses[..., :2, :2] = corners.swapaxes(-1, -2) @ CARD_CORNERS
    poses[..., :2, 2], poses[..., 2, 2] = corners.mean(axis=-2), 1
    return poses


def poses_of_outlines(outlines: Sequence[Outline]) -> Array:
    return poses_of(np.reshape([outline.corners + 0.5 for outline in outlines], (-1, 4, 2)))


def corners_of(poses: Array) -> Array:
    return np.asarray(CARD_CORNERS @ poses[..., :2, :2].swapaxes(-1, -2) + poses[..., None, :2, 2])


def middles_of(poses: Array) -> Array:
    return poses[..., :2, 2]


def sizes_of(poses: Array) -> Array:
    """The root of each card's area."""
    return np.asarray(np.sqrt(np.abs(poses[..., 0, 0] * poses[..., 1, 1] - poses[..., 0, 1] * poses[..., 1, 0])))


def turning(degrees: float, aspect: float) -> Array:
    """`pose @ turning(…)` is the card turned about its middle. `aspect` is its width over its height."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin / aspect, 0], [sin * aspect, cos, 0], [0, 0, 1]])


def patches(pyramid: Pyramid, poses: Array, size: Size, span: float | Array = 1) -> Image:
    """An upright image for each pose, of `span` times the card's width and height round its middle."""
    across, down = span / np.array(size)
    from_patch = np.array([[across, 0, across * (1 - size[0]) / 2], [0, down, down * (1 - size[1]) / 2], [0, 0, 1]])
    matrices = poses @ from_patch
    levels = np.log2(np.maximum(sizes_of(matrices), 1)).round().astype(int)
    cut = np.empty((len(poses), size[1], size[0], 3), np.uint8)
    for level in set(levels.tolist()):
        here = matrices[levels == level, :2] / 2**level
        here[..., 2] -= 0.5
        cut[levels == level] = imaging().warps_affine(pyramid.level(level), here, size)
    return cut
