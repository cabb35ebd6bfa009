"""The few operations on pixels that reading cards needs: OpenCV's where it is installed, and NumPy's in a browser.

A matrix maps a pixel of the result to its place in the source, and whatever lies outside the source is black.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Matrix = NDArray[np.float64]
Size = tuple[int, int]
"""Width, then height."""


class Imaging(Protocol):
    """What `with_opencv` and `with_numpy` both offer. A test holds them to the same results."""

    def halved(self, pixels: Pixels) -> Pixels:
        """The mean of each two by two. An odd last row or column is left out."""

    def scaled(self, pixels: Pixels, ratio: float) -> Pixels:
        """Bilinear, so for ratios above a half."""

    def shrunk(self, pixels: Pixels, size: Size) -> Pixels:
        """The mean over each new pixel's area."""

    def warp_affine(self, pixels: Pixels, matrix: Matrix, size: Size) -> Pixels:
        """Bilinear, by a matrix of 2 × 3."""

    def warps_affine(self, pixels: Pixels, matrices: Matrix, size: Size) -> Pixels:
        """A stack of results for a stack of matrices. In a browser, that is quicker than one at a time."""

    def warp_perspective(self, pixels: Pixels, matrix: Matrix, size: Size) -> Pixels:
        """Bilinear, by a matrix of 3 × 3."""

    def brightened(self, pixels: Pixels, gains: Matrix) -> Pixels:
        """Each channel times its gain."""

    def padded(self, pixels: Pixels, right: int, below: int) -> Pixels:
        """With the last column and row repeated."""

    def flipped(self, pixels: Pixels) -> Pixels:
        """Left for right."""


@cache
def imaging() -> Imaging:
    """Chosen at first use, so that nothing loads OpenCV until there is a picture."""
    return cast(Imaging, import_module(f"{__name__}.{'with_opencv' if find_spec('cv2') else 'with_numpy'}"))
