"""Array types, and the few steps on images that the rest of the package shares."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
"""Rows, columns and, unless it is grey, the channels blue, green and red."""
Array = NDArray[Any]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
"""Corners in the order that every quadrilateral here has: top left first, then clockwise."""


def resized(image: Image, width: int, height: int) -> Image:
    shrinking = width < image.shape[1]
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC)


def mapped(points: Array, homography: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(-1, 1, 2), homography).reshape(-1, 2)


def square_to(corners: Array) -> Array:
    """The homography from the unit square to a quadrilateral."""
    return cv2.getPerspectiveTransform(UNIT_SQUARE, np.asarray(corners, np.float32))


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
    frame = (UNIT_SQUARE * (width * fine, height * fine) - 0.5).astype(np.float32)
    homography = cv2.getPerspectiveTransform(np.asarray(corners - 0.5, np.float32), frame)
    patch = cv2.warpPerspective(image, homography, (width * fine, height * fine), borderMode=cv2.BORDER_REPLICATE)
    return resized(patch, width, height) if fine > 1 else patch


def too_dark(pixels: Image) -> bool:
    return bool(np.quantile(pixels[::8, ::8], 0.98) < 32)


def panels(picture: Image) -> list[Image]:
    """The three cards of a picture, from the left."""
    width = picture.shape[1] // 3
    return [picture[:, start : start + width] for start in (0, width, 2 * width)]
