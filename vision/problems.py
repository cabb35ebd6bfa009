"""Say why a photo was hard to read."""

import numpy as np

from threesomes.vision.corners import Corner
from threesomes.vision.crops import Pyramid
from threesomes.vision.imaging import Pixels
from threesomes.vision.reading import Problem

_DARK = 70
"""Of 255, for the brightest hundredth of the photo and of each index."""
_SMALL_PIXELS = 9
_SMALL_SHARE = 1 / 130
"""An index is too small if it is under so many pixels, or under this share of the photo's long side."""
_SOFT = 0.17
_WHOLE_PHOTO_SIDE = 500
_LUMA = np.array([0.114, 0.587, 0.299], np.float32)
"""How bright blue, green and red look."""
_SMOOTHING = 0.166
"""The share of each neighbour in the slight blur that keeps noise from passing as sharpness."""


def problems(pyramid: Pyramid, corners: list[Corner], enlarged: float = 1.0) -> tuple[Problem, ...]:
    """Judged on the indices that were seen, or on the whole photo where there were none."""
    long_side = max(pyramid.level(0).shape[:2])
    small = pyramid.scaled(min(1, _WHOLE_PHOTO_SIDE / long_side))
    corners = [corner for corner in corners if corner.is_legible]
    views = [pyramid.crop(corner.pose)[8:-8, 8:-8] for corner in corners] or [small]
    if all(np.percentile(view[::2, ::2] @ _LUMA, 99) < _DARK for view in (small, *views)):
        return ("dark",)
    if corners and np.median([corner.size for corner in corners]) < max(
        _SMALL_PIXELS * enlarged, long_side * _SMALL_SHARE
    ):
        return ("distant",)
    return ("blurred",) if np.median([_sharpness(view) for view in views]) < _SOFT else ()


def _sharpness(pixels: Pixels) -> float:
    """The steepest step between neighbours as a share of the contrast, in the direction where that is least."""
    grey = np.pad(pixels[..., 1].astype(np.float32), 1, mode="edge")
    for _ in ("rows", "columns"):
        grey = (_SMOOTHING * (grey[:-2] + grey[2:]) + (1 - 2 * _SMOOTHING) * grey[1:-1]).T
    contrast = float(np.ptp(np.percentile(grey, [1, 99])))
    if contrast < 25 or min(grey.shape) < 2:
        return 1.0
    return min(float(np.percentile(np.abs(np.diff(grey, axis=axis)), 99.7)) for axis in (0, 1)) / contrast
