"""A far card's suit is only a few pixels, which bilinear samples smear. So such a frame is first doubled by cubics."""

import numpy as np

from threesomes.vision.imaging import Matrix, Pixels, Size, imaging
from threesomes.vision.watching.plane import project


def crisply_warped(frame: Pixels, to_frame: Matrix, size: Size) -> Pixels:
    """As `warp_perspective`, for a matrix that enlarges much. Only the part that it shows is doubled."""
    shown = project(np.array([(0, 0), (size[0], 0), (0, size[1]), size]), to_frame)
    last = np.subtract(frame.shape[1::-1], 1)
    left, top = np.floor(shown.min(axis=0)).clip(0, last).astype(int)
    right, bottom = np.ceil(shown.max(axis=0)).clip(0, last).astype(int)
    part = frame[top : bottom + 1, left : right + 1]
    doubled = _with_rows_between(_with_rows_between(part.swapaxes(0, 1)).swapaxes(0, 1))
    to_doubled = np.array([[2, 0, -2 * left], [0, 2, -2 * top], [0, 0, 1]])
    return imaging().warp_perspective(doubled, to_doubled @ to_frame, size)


def _with_rows_between(pixels: Pixels) -> Pixels:
    """A new row after each, on the cubic through the four nearest: their weights are -3, 19, 19 and -3 in 32."""
    rows = np.pad(pixels, ((1, 2), (0, 0), (0, 0)), mode="edge").astype(np.int16)
    between = (19 * (rows[1:-2] + rows[2:-1]) - 3 * (rows[:-3] + rows[3:]) + 16) >> 5
    doubled = np.empty((2 * len(pixels), *pixels.shape[1:]), np.uint8)
    doubled[0::2], doubled[1::2] = pixels, between.clip(0, 255)
    return doubled
