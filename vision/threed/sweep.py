"""Art cards that no outline led to, such as a busy one with no border: each is sought all over the table."""

from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threesomes.rules.threed.art import SIZE
from threesomes.vision.crops import level_for
from threesomes.vision.imaging import imaging
from threesomes.vision.threed.images import Array, blurred, mapped, unit_rows
from threesomes.vision.threed.lattice import Lattice
from threesomes.vision.threed.likeness import INNER, LOOK_SIZE, tones
from threesomes.vision.threed.poses import sizes_of, turning
from threesomes.vision.threed.survey import Survey

_SHORT_SIDE, _WINDOW = 12, 8
"""In pixels of the table seen from above: a card's, and that of a square which lies within it at any heading."""
_MARGIN: Final = 4
"""How far round the grid to seek, in cells."""
_HEADINGS: Final = range(0, 360, 15)
_LEAST_CORRELATION: Final = 0.6
_TAKEN: Final = 0.6
"""In cells: no other card lies so near the middle of a known one."""


def likely_poses(survey: Survey, lattice: Lattice, cards: Array, known: Array) -> Array:
    """Where each of these cards fits best outside the grid, if it fits at all. Others lie at the poses `known`."""
    aspect = survey.art.aspect
    card_pixels = np.array([aspect, 1]) * _SHORT_SIDE / min(aspect, 1)
    windows, points = _windows(survey, lattice, lattice.card / card_pixels, lattice.points(known))
    if not (len(windows) and len(cards)):
        return np.empty((0, 3, 3))
    fits = _middles(survey.art.templates.tones[cards], card_pixels) @ windows.T
    fits = fits.reshape(len(cards), -1)
    headings, places = np.divmod(fits.argmax(axis=1)[fits.max(axis=1) > _LEAST_CORRELATION], len(windows))
    turns = np.reshape([turning(_HEADINGS[heading], aspect) for heading in headings], (-1, 3, 3))
    return np.asarray(lattice.poses(points[places]) @ turns)


def _windows(survey: Survey, lattice: Lattice, pixel: Array, taken: Array) -> tuple[Array, Array]:
    """Each square of the table that may be a card's middle, as a vector, and its point. A `pixel` is so many cells."""
    to_cells = np.array([[pixel[0], 0, -_MARGIN], [0, pixel[1], -_MARGIN], [0, 0, 1]])
    columns, rows = np.ceil((SIZE - 1 + 2 * _MARGIN) / pixel).astype(int).tolist()
    middle = lattice.poses(np.full(2, (SIZE - 1) / 2))
    level = level_for(float(sizes_of(middle)) * np.sqrt(np.prod(pixel / lattice.card)))
    to_level = np.array([[0.5**level, 0, -0.5], [0, 0.5**level, -0.5], [0, 0, 1]]) @ lattice.to_photo
    above = imaging().warp_perspective(survey.pyramid.level(level), to_level @ to_cells, (columns, rows))
    windows = sliding_window_view(tones(above), (_WINDOW, _WINDOW), axis=(1, 2))

    down, across = np.indices(windows.shape[1:3]).reshape(2, -1)
    points = mapped(np.column_stack([across, down]) + (_WINDOW - 1) / 2, to_cells)
    in_photo = mapped(points, lattice.to_photo) / survey.pyramid.level(0).shape[1::-1]
    free = lattice.is_outside(points) & (np.abs(in_photo - 0.5) < 0.5).all(axis=1)
    for point in taken[lattice.is_outside(taken)]:
        free &= np.hypot(*(points - point).T) > _TAKEN
    found = windows[:, down[free], across[free]].swapaxes(0, 1)
    # Most of it is bare table, which has less in it than any card that needs seeking so.
    contrast = found[:, 0].std(axis=(1, 2))
    busiest = np.argsort(-contrast)[: len(contrast) // 2]
    return unit_rows(found[busiest]), points[free][busiest]


def _middles(faces: Array, card_pixels: Array) -> Array:
    """For each card and each heading, the square at its middle, as a vector."""
    square = np.indices((_WINDOW, _WINDOW))[::-1].reshape(2, -1).T - (_WINDOW - 1) / 2
    cos, sin = np.cos(np.radians(_HEADINGS)), np.sin(np.radians(_HEADINGS))
    on_card = square @ np.array([[cos, -sin], [sin, cos]]).transpose(2, 0, 1) / card_pixels
    across, down = np.moveaxis(((on_card / INNER + 0.5) * LOOK_SIZE).astype(int), -1, 0)
    soft = blurred(faces, 0.4 * LOOK_SIZE[0] / (INNER * card_pixels[0]))
    return unit_rows(soft[:, :, down, across].swapaxes(1, 2).reshape(-1, 3, _WINDOW, _WINDOW))
