"""Either side of the finder network: the picture that it sees, and the indices that its maps point to.

A *pose* is four numbers in pixels: an index's centre, and the step from its rank's centre to its suit's.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from threesomes.vision.imaging import Pixels, imaging

Floats = NDArray[np.float32]

STRIDE = 8
USUAL_SIZE = 16.0
"""The finder gives an index's size as the log of its ratio to this."""
_MULTIPLE = 16
_REACH = 0.55
"""Peaks closer than this, in index sizes, are one index."""


def sizes(poses: Floats) -> Floats:
    return np.asarray(np.hypot(poses[..., 2], poses[..., 3]), np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True), np.float32)


def whiten(pixels: Pixels) -> Pixels:
    """Scale each channel so that the brightest things, which are mostly cards, come out white."""
    brightest = np.percentile(pixels[::8, ::8].reshape(-1, 3), 99.5, axis=0)
    gain = 240 / np.maximum(brightest, max(24, brightest.max() * 0.4))
    return imaging().brightened(pixels, gain)


def finder_input(pixels: Pixels, multiple: int = _MULTIPLE) -> Pixels:
    """A batch of one, whitened and padded to whole cells."""
    height, width = pixels.shape[:2]
    return imaging().padded(whiten(pixels), right=-width % multiple, below=-height % multiple)[None]


def peaks(maps: Floats, threshold: float, most: int | None = None) -> tuple[Floats, Floats]:
    """The `most` best poses and their scores, from the finder's six maps: heat, offset (2), direction (2) and size."""
    heat = sigmoid(maps[0])
    rows, columns = np.nonzero(heat > threshold)
    best = np.argsort(-heat[rows, columns], kind="stable")
    rows, columns = rows[best], columns[best]
    _, right, down, cos, sin, size = maps[:, rows, columns]
    length = USUAL_SIZE * np.exp(size.clip(-2, 2)) / np.maximum(np.hypot(cos, sin), 1e-6)
    poses = np.stack([(columns + 0.5 + right) * STRIDE, (rows + 0.5 + down) * STRIDE, cos * length, sin * length], 1)
    keep = list(islice(_distinct(poses.astype(np.float32)), most))
    return poses[keep].astype(np.float32), heat[rows, columns][keep]


def _distinct(poses: Floats) -> Iterator[int]:
    """Which poses to keep so that none lies within `_REACH` of an earlier one."""
    radii = _REACH * sizes(poses)
    free = np.ones(len(poses), bool)
    for place, pose in enumerate(poses):
        if free[place]:
            yield place
            free &= np.hypot(*(poses[:, :2] - pose[:2]).T) > radii[place]
