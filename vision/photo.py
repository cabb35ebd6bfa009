"""A photo as upright pixels. Importing this loads no decoder: `decoding` comes in with the first file."""

import math
from dataclasses import dataclass

import numpy as np

from threesomes.vision.crops import Pyramid
from threesomes.vision.errors import MAX_BYTES as MAX_BYTES
from threesomes.vision.errors import MIN_SIDE as MIN_SIDE
from threesomes.vision.errors import PhotoError as PhotoError
from threesomes.vision.imaging import Pixels as Pixels
from threesomes.vision.imaging import imaging
from threesomes.vision.outlines import upright
from threesomes.vision.reading import SeenCard, UnreadCard

SHOWN_SIDE, SHOWN_QUALITY = 1200, 82
CROP_QUALITY = 85

_CROP_WIDTH, _CROP_HEIGHT = 120, 160
_INDEX_SIZES_IN_A_CROP = 3.6
_CARD_MARGIN = 0.08


@dataclass(frozen=True, eq=False)
class Photo:
    """Upright BGR pixels, perhaps reduced, and the upright size of the photo that they came from."""

    pixels: Pixels
    width: int
    height: int

    @property
    def scale(self) -> float:
        """Pixels of the full photo for each of `pixels`."""
        return max(self.width, self.height) / max(int(self.pixels.shape[0]), int(self.pixels.shape[1]))

    def reduced(self, long_side: int) -> Pixels:
        """The pixels to show, with their long side at most `long_side`. `shrink` is finer, and slower."""
        ratio = long_side / max(self.pixels.shape[:2])
        return Pyramid(self.pixels).scaled(ratio) if ratio < 1 else self.pixels

    def jpeg(self, long_side: int = SHOWN_SIDE) -> bytes:
        """A copy to show, without the original's metadata."""
        return encode_jpeg(self.reduced(long_side), SHOWN_QUALITY)

    def index_pixels(self, seen: SeenCard, *, mirrored: bool = False) -> Pixels:
        """The card's clearest corner, turned upright, and the right way round if the photo is `mirrored`."""
        step = _INDEX_SIZES_IN_A_CROP * max(seen.size / self.scale, 1.0) / _CROP_HEIGHT
        cos, sin = step * math.cos(math.radians(seen.angle)), step * math.sin(math.radians(seen.angle))
        axes = np.array([[cos, -sin], [sin, cos]]) * (-1 if mirrored else 1, 1)
        origin = np.array(seen.at[0]) / self.scale - axes @ (_CROP_WIDTH / 2, _CROP_HEIGHT / 2)
        return imaging().warp_affine(self.pixels, np.column_stack([axes, origin]), (_CROP_WIDTH, _CROP_HEIGHT))

    def card_pixels(self, unread: UnreadCard, *, mirrored: bool = False) -> Pixels:
        """The whole card, turned upright, and the right way round if the photo is `mirrored`."""
        corners = np.array(unread.corners, np.float32) / self.scale
        size = (_CROP_WIDTH, _CROP_HEIGHT)
        return upright(Pyramid(self.pixels), corners[[1, 0, 3, 2]] if mirrored else corners, size, _CARD_MARGIN)


def as_pixels(array: object) -> Pixels:
    """Give an OpenCV result its type, without a copy."""
    return np.asarray(array, dtype=np.uint8)


def shrink(pixels: Pixels, long_side: int) -> Pixels:
    """The picture with its long side at most `long_side`."""
    height, width = pixels.shape[:2]
    ratio = long_side / max(height, width)
    if ratio >= 1:
        return pixels
    size = (max(1, round(width * ratio)), max(1, round(height * ratio)))
    return imaging().shrunk(pixels, size)


def decode(data: bytes, long_side: int = 2000) -> Photo:
    """Open a picture by its bytes, reduced as far as keeps the long side at `long_side` or more."""
    from threesomes.vision import decoding

    pixels, size = decoding.decode(data, long_side)
    return Photo(pixels, *size)


def decode_own(data: bytes) -> Pixels:
    """A picture that we encoded ourselves, so it needs none of `decode`'s checks."""
    from threesomes.vision import decoding

    return decoding.decode_own(data)


def encode_jpeg(pixels: Pixels, quality: int) -> bytes:
    from threesomes.vision import decoding

    return decoding.encode_jpeg(pixels, quality)
