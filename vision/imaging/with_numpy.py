"""`Imaging` in a browser, which has no OpenCV."""

import numpy as np
from numpy.typing import NDArray

from threesomes.vision.imaging import Matrix, Pixels, Size

_Floats = NDArray[np.float32]

_ONE = 256
"""Blending is in 16-bit whole numbers, with weights out of this."""


def halved(pixels: Pixels) -> Pixels:
    even = pixels[: max(1, pixels.shape[0] // 2) * 2, : max(1, pixels.shape[1] // 2) * 2]
    if min(even.shape[:2]) == 1:
        even = padded(even, right=even.shape[1] % 2, below=even.shape[0] % 2)
    rows = np.add(even[0::2], even[1::2], dtype=np.uint16)
    half = np.empty((len(rows), rows.shape[1] // 2, rows.shape[2]), np.uint8)
    # A channel at a time, since NumPy is slow when its innermost loop is only three long.
    for channel in range(rows.shape[2]):
        half[..., channel] = (rows[:, 0::2, channel] + rows[:, 1::2, channel] + 2) >> 2
    return half


def scaled(pixels: Pixels, ratio: float) -> Pixels:
    height, width, channels = pixels.shape
    above, below, down = _neighbours(height, ratio)
    rows = _blended(pixels[above], pixels[below], down[:, None, None]).reshape(len(down), -1)
    left, right, across = _neighbours(width, ratio)
    left, right = ((columns[:, None] * channels + np.arange(channels)).ravel() for columns in (left, right))
    blended = _blended(rows.take(left, axis=1), rows.take(right, axis=1), across.repeat(channels))
    return blended.reshape(len(down), len(across), channels)


def shrunk(pixels: Pixels, size: Size) -> Pixels:
    means = pixels.astype(np.float32)
    for length in size[::-1]:
        means = _area_means(means, length).swapaxes(0, 1)
    return np.ascontiguousarray(means + 0.5, np.uint8)


def warp_affine(pixels: Pixels, matrix: Matrix, size: Size) -> Pixels:
    return _sampled(pixels, *_mapped(matrix, size))


def warp_perspective(pixels: Pixels, matrix: Matrix, size: Size) -> Pixels:
    x, y, depth = _mapped(matrix, size)
    depth[depth == 0] = np.inf
    return _sampled(pixels, x / depth, y / depth)


def brightened(pixels: Pixels, gains: Matrix) -> Pixels:
    bright = np.empty_like(pixels)
    for channel, gain in enumerate(gains):
        table = np.rint(np.arange(256) * gain).clip(0, 255).astype(np.uint8)
        bright[..., channel] = table.take(pixels[..., channel])
    return bright


def padded(pixels: Pixels, right: int, below: int) -> Pixels:
    return np.pad(pixels, ((0, below), (0, right), (0, 0)), mode="edge")


def flipped(pixels: Pixels) -> Pixels:
    return pixels.take(np.arange(pixels.shape[1])[::-1], axis=1)


def _neighbours(length: int, ratio: float) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint16]]:
    """For each new pixel along an axis: the old ones on either side, and the weight of the second."""
    places = ((np.arange(round(length * ratio)) + 0.5) / ratio - 0.5).clip(0, length - 1)
    before = places.astype(np.intp)
    return before, np.minimum(before + 1, length - 1), np.rint((places - before) * _ONE).astype(np.uint16)


def _blended(first: Pixels, second: Pixels, weight: NDArray[np.uint16]) -> Pixels:
    total = first * (_ONE - weight)
    total += second * weight
    total += _ONE // 2
    return (total >> 8).astype(np.uint8)


def _area_means(values: _Floats, length: int) -> _Floats:
    """The first axis shrunk to `length`, as differences of its running sum."""
    step = len(values) / length
    edges = np.arange(length + 1) * step
    whole = np.minimum(edges.astype(np.intp), len(values) - 1)
    overshoot = (whole + 1 - edges).astype(np.float32).reshape(-1, *[1] * (values.ndim - 1))
    sums = values.cumsum(axis=0)[whole] - values[whole] * overshoot
    return np.asarray(np.diff(sums, axis=0) / step, np.float32)


def _mapped(matrix: Matrix, size: Size) -> list[_Floats]:
    """Each row of the matrix, applied to every pixel of the result."""
    columns, rows = np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]
    return [across * columns + (down * rows + shift) for across, down, shift in matrix.astype(np.float32)]


def _sampled(pixels: Pixels, x: _Floats, y: _Floats) -> Pixels:
    """Bilinear samples, taken from just the part of the source that they touch, set in a black border."""
    height, width, channels = pixels.shape
    x, y = x.clip(-1, width), y.clip(-1, height)
    left, top = int(np.floor(x.min())), int(np.floor(y.min()))
    part = np.zeros((int(y.max()) + 2 - top, int(x.max()) + 2 - left, channels), np.uint8)
    inside = pixels[max(top, 0) : top + part.shape[0], max(left, 0) : left + part.shape[1]]
    part[max(-top, 0) :, max(-left, 0) :][: inside.shape[0], : inside.shape[1]] = inside

    fine_x, fine_y = ((x - left) * _ONE).astype(np.int32).ravel(), ((y - top) * _ONE).astype(np.int32).ravel()
    across, down = ((fine % _ONE).astype(np.uint16).repeat(channels) for fine in (fine_x, fine_y))
    flat, row = part.reshape(-1, channels), part.shape[1]
    first = fine_y // _ONE * row + fine_x // _ONE
    a, b, c, d = (flat.take(first + step, axis=0, mode="clip").ravel() for step in (0, 1, row, row + 1))
    return _blended(_blended(a, b, across), _blended(c, d, across), down).reshape(*x.shape, channels)
