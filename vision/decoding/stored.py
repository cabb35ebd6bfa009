"""A picture as its file stores it, which may be on its side or mirrored."""

from typing import NamedTuple

import cv2

from threesomes.vision.photo import Photo, Pixels, as_pixels

_FIRST_SIDEWAYS = 5
_FLIPS = (None, 1, -1, 0)
"""OpenCV's code for each EXIF orientation from 1 to 4, and again from 5 to 8 once rows and columns are swapped."""


class Stored(NamedTuple):
    pixels: Pixels
    """BGR, and perhaps reduced."""
    width: int
    height: int
    orientation: int

    def upright(self) -> Photo:
        pixels, width, height = self.pixels, self.width, self.height
        if self.orientation >= _FIRST_SIDEWAYS:
            pixels, width, height = as_pixels(cv2.transpose(pixels)), height, width
        if (flip := _FLIPS[(self.orientation - 1) % len(_FLIPS)]) is not None:
            pixels = as_pixels(cv2.flip(pixels, flip))
        return Photo(pixels, width, height)
