"""`Imaging` in a browser, which has no OpenCV.

There NumPy has no vector instructions, and takes as long over a byte as over a word of eight. So these work on
words: eight bytes of a row at a time, or a whole pixel at a time.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from threesomes.vision.imaging import Matrix, Pixels, Size

_Floats = NDArray[np.float32]
_Words = NDArray[np.unsignedinteger[Any]]

_CHANNELS = 3
_ONE = 256
"""Weights are whole numbers that add up to this, so that a weighted sum of bytes fits in two."""


class _Taps(NamedTuple):
    """Along one axis, the old pixels that make each new one. Both have a row a tap, and a column a new pixel."""

    places: NDArray[np.intp]
    weights: NDArray[np.uint32]


def halved(pixels: Pixels) -> Pixels:
    if min(pixels.shape[:2]) == 1:
        pixels = padded(pixels, right=int(pixels.shape[1] == 1), below=int(pixels.shape[0] == 1))
    height, width = pixels.shape[0] // 2 * 2, pixels.shape[1] // 2 * 2
    rows = _mean(_row_words(pixels[0:height:2]), _row_words(pixels[1:height:2]), round_up=True)
    columns = _pixel_words(rows, width)
    return _unpacked(_mean(columns[:, 0::2].copy(), columns[:, 1::2].copy(), round_up=False))


def scaled(pixels: Pixels, ratio: float) -> Pixels:
    return _resampled(pixels, *(_neighbours(length, ratio) for length in pixels.shape[:2]))


def shrunk(pixels: Pixels, size: Size) -> Pixels:
    return _resampled(pixels, _areas(pixels.shape[0], size[1]), _areas(pixels.shape[1], size[0]))


def warp_affine(pixels: Pixels, matrix: Matrix, size: Size) -> Pixels:
    return _sampled(pixels, *_mapped(matrix, size))


def warps_affine(pixels: Pixels, matrices: Matrix, size: Size) -> Pixels:
    return _sampled(pixels, *_mapped(matrices, size))


def warp_perspective(pixels: Pixels, matrix: Matrix, size: Size) -> Pixels:
    x, y, depth = _mapped(matrix, size)
    depth[depth == 0] = np.inf
    return _sampled(pixels, x / depth, y / depth)


def brightened(pixels: Pixels, gains: Matrix) -> Pixels:
    bright = bytearray(np.ascontiguousarray(pixels).data)
    for channel, gain in enumerate(gains):
        table = np.rint(np.arange(256) * gain).clip(0, 255).astype(np.uint8)
        bright[channel::_CHANNELS] = bright[channel::_CHANNELS].translate(table.tobytes())
    return np.frombuffer(bright, np.uint8).reshape(pixels.shape)


def padded(pixels: Pixels, right: int, below: int) -> Pixels:
    return np.pad(pixels, ((0, below), (0, right), (0, 0)), mode="edge") if right or below else pixels


def flipped(pixels: Pixels) -> Pixels:
    return _unpacked(_pixel_words(_row_words(pixels), pixels.shape[1])[:, ::-1].copy())


def _row_words(pixels: Pixels) -> _Words:
    """A copy with each row as words of eight bytes, and at least one byte to spare at its end."""
    height, width, _ = pixels.shape
    words = np.empty((height, width * _CHANNELS // 8 + 1), np.uint64)
    words.view(np.uint8)[:, : width * _CHANNELS].reshape(pixels.shape)[:] = pixels
    return words


def _pixel_words(rows: _Words, width: int) -> _Words:
    """A view with each pixel as a word of four bytes. The words overlap: a pixel's fourth byte means nothing."""
    return np.ndarray((len(rows), width), np.uint32, rows, strides=(rows.strides[0], _CHANNELS))


def _unpacked(words: _Words) -> Pixels:
    """Pixels from their words. A channel at a time, since NumPy is slow when its innermost loop is only three long."""
    fours, pixels = words.view(np.uint8).reshape(*words.shape, 4), np.empty((*words.shape, _CHANNELS), np.uint8)
    for channel in range(_CHANNELS):
        pixels[..., channel] = fours[..., channel]
    return pixels


@cache
def _pattern(two_bytes: int, word: np.dtype[Any]) -> _Words:
    """A word of those bytes over and over."""
    return np.full(word.itemsize // 2, two_bytes, np.uint16).view(word).reshape(())


def _mean(first: _Words, second: _Words, *, round_up: bool) -> _Words:
    """Byte by byte, with no carry between them: the bits that both have, and half of those that only one has."""
    half_of_odd_bits = first ^ second
    half_of_odd_bits >>= 1
    half_of_odd_bits &= _pattern(0x7F7F, first.dtype)
    if round_up:
        first |= second
        first -= half_of_odd_bits
    else:
        first &= second
        first += half_of_odd_bits
    return first


def _weighted_sum(taps: Iterable[tuple[_Words, _Words]]) -> _Words:
    """Byte by byte, of words and their weights. The even and the odd bytes are summed apart, each with room to grow.

    The words are used up.
    """
    sums: list[_Words] = []
    for words, weights in taps:
        low_bytes = _pattern(0x00FF, words.dtype)
        even, odd = words & low_bytes, words
        odd >>= 8
        odd &= low_bytes
        even *= weights
        odd *= weights
        if sums:
            sums[0] += even
            sums[1] += odd
        else:
            sums = [even, odd]
    for total in sums:
        total += _pattern(_ONE // 2, total.dtype)
        total &= _pattern(0xFF00, total.dtype)
    even, odd = sums
    even >>= 8
    even |= odd
    return even


def _resampled(pixels: Pixels, down: _Taps, across: _Taps) -> Pixels:
    """Whole rows are much quicker to pick out than columns, so the picture is transposed for the second pass."""
    rows = _mixed_rows(_row_words(pixels), down)
    height, width = len(rows), pixels.shape[1]
    columns = np.empty((width, (height + 1) // 2), np.uint64)
    columns.view(np.uint32)[:, :height] = _pixel_words(rows, width).T
    return _unpacked(_mixed_rows(columns, across).view(np.uint32)[:, :height].T.copy())


def _mixed_rows(rows: _Words, taps: _Taps) -> _Words:
    chosen = (rows.take(places, axis=0) for places in taps.places)
    return _weighted_sum(zip(chosen, taps.weights.astype(np.uint64)[..., None], strict=True))


def _neighbours(length: int, ratio: float) -> _Taps:
    """The old pixels on either side of each new one."""
    places = ((np.arange(round(length * ratio)) + 0.5) / ratio - 0.5).clip(0, length - 1)
    before = places.astype(np.intp)
    second = np.rint((places - before) * _ONE).astype(np.uint32)
    return _Taps(np.stack([before, np.minimum(before + 1, length - 1)]), np.stack([_ONE - second, second]))


def _areas(length: int, new_length: int) -> _Taps:
    """The old pixels that each new one covers, weighted by how much of each it covers."""
    step = length / new_length
    starts = np.arange(new_length) * step
    edges = starts.astype(np.intp) + np.arange(int(step) + 3, dtype=np.intp)[:, None]
    weights = np.diff(np.rint(((edges - starts) / step).clip(0, 1) * _ONE), axis=0).astype(np.uint32)
    used = weights.any(axis=1)
    return _Taps(np.minimum(edges[:-1], length - 1)[used], weights[used])


def _mapped(matrix: Matrix, size: Size) -> list[_Floats]:
    """Each row of the matrix, or of every matrix in a stack, applied to every pixel of the result."""
    columns, rows = np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]
    terms = np.moveaxis(matrix.astype(np.float32), (-2, -1), (0, 1))[..., None, None]
    return [across * columns + (down * rows + shift) for across, down, shift in terms]


def _sampled(pixels: Pixels, x: _Floats, y: _Floats) -> Pixels:
    """Bilinear samples, taken from just the part of the source that they touch, set in a black border."""
    height, width, _ = pixels.shape
    (left, columns, fine_x), (top, rows, fine_y) = _span(x, width), _span(y, height)
    part = np.zeros((rows, columns + 1, _CHANNELS), np.uint8)
    inside = pixels[max(top, 0) : top + rows, max(left, 0) : left + columns]
    part[max(-top, 0) :, max(-left, 0) :][: inside.shape[0], : inside.shape[1]] = inside
    words = _pixel_words(part, columns).flatten()

    first = ((fine_y >> 8) * columns + (fine_x >> 8)).astype(np.intp)
    right, below = fine_x & (_ONE - 1), fine_y & (_ONE - 1)
    both = right * below >> 8
    weights = {0: _ONE + both - right - below, 1: right - both, columns: below - both, columns + 1: both}
    return _unpacked(_weighted_sum((words[step:].take(first, mode="clip"), each) for step, each in weights.items()))


def _span(places: _Floats, length: int) -> tuple[int, int, NDArray[np.uint32]]:
    """Along one axis: the first pixel that the samples touch, how many, and their places in 256ths from the first."""
    least, most = float(places.min()), float(places.max())
    if least < -1 or most > length:
        places, least, most = places.clip(-1, length), min(max(least, -1), length), min(max(most, -1), length)
    first = int(np.floor(least))
    return first, int(most) + 2 - first, ((places - first) * _ONE).astype(np.int32).view(np.uint32)
