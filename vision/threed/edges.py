"""Moving the sides of a rough outline to the straight edges near them."""

from typing import Final

import numpy as np

from threesomes.vision.threed.images import (
    Array,
    Image,
    blurred,
    grown,
    lab_of,
    mapped,
    side_lengths,
    square_to,
    straightened,
)

_HEIGHT: Final = 100
"""The outline is looked at with this many pixels from top to bottom."""
_PAD: Final = 16
_BORDER: Final = 4
_COST_OF_A_PIXEL: Final = 0.012


def snapped(pixels: Image, corners: Array) -> tuple[Array, float]:
    """The corners with each side on the best straight edge near it, and how clear the weakest is, from 0 to 1."""
    width, height = side_lengths(corners)
    size = np.array([round(_HEIGHT * width / height), _HEIGHT])
    around, frame = grown(corners, *(_PAD / size)), size + 2 * _PAD
    patch = blurred(lab_of(straightened(pixels, around, *frame.tolist())).transpose(2, 0, 1), 0.7).transpose(1, 2, 0)
    lines, supports = [], []
    for side in range(4):
        (start, end), support = _edge(np.rot90(patch, side)[: 2 * _PAD, _PAD:-_PAD])
        length, depth = frame[side % 2], frame[1 - side % 2]
        ends = np.array([[_PAD / length, start / depth], [1 - _PAD / length, end / depth]])
        first, second = mapped(ends, square_to(np.roll(around, -side, axis=0)))
        lines.append(np.cross([*first, 1], [*second, 1]))
        supports.append(support)
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    return meetings[:, :2] / meetings[:, 2:], min(supports)


def _edge(band: Image) -> tuple[tuple[float, float], float]:
    """The heights at both ends of the best line along a band that has the table above it, and the line's support."""
    band = np.mean([band[:, start : start - 5] for start in range(5)], axis=0)
    change = np.linalg.norm(band[2:] - band[:-2], axis=-1)
    grain = np.median(change[: len(change) // 3])
    strength = change / (change + 2 + 2 * grain)
    # Cards are never quite in line, so an edge one pixel off the line still counts for it.
    near = np.max([np.roll(strength, step, axis=0) for step in (-1, 0, 1)], axis=0)
    rows = np.arange(3, len(strength) - 3)
    starts, ends = (grid.ravel() for grid in np.meshgrid(rows, rows))
    columns = np.linspace(0, band.shape[1] - 1, 48).astype(int)
    path = np.rint(starts[:, None] + (ends - starts)[:, None] * np.linspace(0, 1, len(columns))).astype(int)
    # Of two good lines, the one just outside the proposal is the card's edge: within lies its printed border, and
    # farther out the next picture.
    astray = np.abs((starts + ends) / 2 - (len(strength) / 2 - _BORDER))
    best = ((near + strength / 2)[path, columns].mean(axis=1) - _COST_OF_A_PIXEL * astray).argmax()
    stretches = near[path[best], columns].reshape(6, -1).mean(axis=1)
    return (starts[best] + 1.5, ends[best] + 1.5), float(stretches.min() + stretches.mean()) / 2
