"""Quadrilaterals and small images, in NumPy. A pixel's middle is at its column and row plus a half."""

import math
from functools import cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from threesomes.vision.imaging import imaging

Image = NDArray[Any]
"""Rows, columns and, unless it is grey, the channels blue, green and red."""
Array = NDArray[Any]

UNIT_SQUARE: Final = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
"""Corners in the order that every quadrilateral here has: top left first, then clockwise."""

_DARKEST: Final = 32
_LINEAR: Final = np.linspace(0, 1, 256, dtype=np.float32) ** 2.2
_TO_XYZ: Final = np.array([[0.190, 0.376, 0.434], [0.072, 0.715, 0.213], [0.873, 0.109, 0.018]], np.float32)
"""From linear blue, green and red, as shares of white's."""


def resized(image: Image, width: int, height: int) -> Image:
    """By the mean over each new pixel when it shrinks, and bilinear when it grows."""
    rows, columns = image.shape[:2]
    if width <= columns:
        return imaging().shrunk(np.ascontiguousarray(image), (width, height))
    matrix = np.array([[(columns - 1) / (width - 1), 0, 0], [0, (rows - 1) / max(height - 1, 1), 0]])
    return imaging().warp_affine(np.ascontiguousarray(image), matrix, (width, height))


def mapped(points: Array, homography: Array) -> Array:
    """Points, with x and y on the last axis, through a homography."""
    moved = np.asarray(points) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def homography(sources: Array, targets: Array) -> Array:
    """The homography that best takes four or more points to others, by least squares."""
    middle, spread = targets.mean(axis=0), targets.std() + 1e-6
    scaled, ones = (targets - middle) / spread, np.column_stack([sources, np.ones(len(sources))])
    across = np.hstack([ones, 0 * ones, -scaled[:, :1] * sources])
    down = np.hstack([0 * ones, ones, -scaled[:, 1:] * sources])
    terms = np.linalg.lstsq(np.vstack([across, down]), scaled.T.ravel())[0]
    return np.asarray([[spread, 0, middle[0]], [0, spread, middle[1]], [0, 0, 1]] @ np.append(terms, 1).reshape(3, 3))


def square_to(corners: Array) -> Array:
    """The homography from the unit square to a quadrilateral."""
    return homography(UNIT_SQUARE, np.asarray(corners, float))


def grown(corners: Array, across: float, down: float) -> Array:
    """A quadrilateral with these shares of its width and height added on each side, in its own perspective."""
    return mapped(UNIT_SQUARE + (UNIT_SQUARE * 2 - 1) * (across, down), square_to(corners))


def side_lengths(corners: Array) -> tuple[float, float]:
    """The mean width and height of a quadrilateral."""
    a, b, c, d = corners.tolist()
    return (math.dist(a, b) + math.dist(d, c)) / 2, (math.dist(a, d) + math.dist(b, c)) / 2


def straightened(image: Image, corners: Array, width: int, height: int) -> Image:
    """A quadrilateral of the image as an upright rectangle. It is sampled finely and shrunk, against aliasing."""
    fine = min(max(1, round(side_lengths(corners)[1] / height)), 6)
    matrix = homography(UNIT_SQUARE * (width * fine, height * fine) - 0.5, corners - 0.5)
    patch = imaging().warp_perspective(image, matrix, (width * fine, height * fine))
    return resized(patch, width, height) if fine > 1 else patch


def blurred(planes: Array, sigma: float) -> Array:
    """A Gaussian blur over the last two axes."""
    return np.asarray(_gaussian(planes.shape[-2], sigma) @ planes @ _gaussian(planes.shape[-1], sigma).T)


@cache
def _gaussian(length: int, sigma: float) -> Array:
    steps = np.arange(length)
    weights = np.exp(-0.5 * ((steps[:, None] - steps) / sigma) ** 2)
    # Numbers too small for a float32 would make every product with them slow.
    weights[weights < 1e-4] = 0
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def unit_rows(planes: Array) -> Array:
    """Each item of a stack as a vector, with each plane's mean taken out. The dot product of two is a correlation."""
    rows = (planes - planes.mean(axis=(-2, -1), keepdims=True)).reshape(len(planes), math.prod(planes.shape[1:]))
    return np.asarray(rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-3))


def lab_of(image: Image) -> Array:
    """In CIE Lab, where equal distances look about equally different."""
    xyz = _LINEAR.take(image) @ _TO_XYZ.T
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def too_dark(pixels: Image) -> bool:
    return bool(np.quantile(pixels[::8, ::8], 0.98) < _DARKEST)


def panels(picture: Image) -> list[Image]:
    """The three cards of a picture, from the left."""
    width = picture.shape[1] // 3
    return [picture[:, start : start + width] for start in (0, width, 2 * width)]
