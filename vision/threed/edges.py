"""Moving the sides of a rough outline to the straight edges near them."""

from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threesomes.vision.threed.images import Array, Image, grown, mapped, side_lengths, square_to, straightened

_HEIGHT: Final = 100
"""The outline is looked at with this many pixels from top to bottom."""
_REACH: Final = 10
_COST_OF_A_PIXEL: Final = 0.03
"""How much clearer an edge must be, for each pixel that it lies from the rough one."""


def snapped(pixels: Image, corners: Array) -> Array:
    """The corners, with each side moved to the best straight edge near it."""
    width, height = side_lengths(corners)
    size = np.array([round(_HEIGHT * width / height), _HEIGHT])
    frame, around = size + 2 * _REACH, grown(corners, *(_REACH / size))
    patch = straightened(pixels, around, *frame.tolist()).astype(np.float32)
    lines = []
    for side in range(4):
        start, end = _edge(np.rot90(patch, side)[: 2 * _REACH, _REACH:-_REACH])
        length, depth = frame[side % 2], frame[1 - side % 2]
        ends = np.array([[_REACH / length, start / depth], [1 - _REACH / length, end / depth]])
        first, second = mapped(ends, square_to(np.roll(around, -side, axis=0)))
        lines.append(np.cross([*first, 1], [*second, 1]))
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(meetings[:, :2] / meetings[:, 2:])


def _edge(band: Array) -> tuple[float, float]:
    """The heights at both ends of the best line along a band that has the table above it."""
    band = sliding_window_view(band, 5, axis=1).mean(axis=-1)
    change = np.linalg.norm(band[2:] - band[:-2], axis=-1)
    strength = change / (change + 8 + 2 * np.median(change[:4]))
    starts, ends = np.indices((len(strength),) * 2).reshape(2, -1)
    columns = np.linspace(0, band.shape[1] - 1, 48).astype(int)
    paths = np.rint(starts[:, None] + (ends - starts)[:, None] * np.linspace(0, 1, len(columns))).astype(int)
    astray = (np.abs(starts + 1.5 - _REACH) + np.abs(ends + 1.5 - _REACH)) / 2
    best = (strength[paths, columns].mean(axis=1) - _COST_OF_A_PIXEL * astray).argmax()
    return starts[best] + 1.5, ends[best] + 1.5
