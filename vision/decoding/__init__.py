"""Picture files to pixels and back, on a server. In a browser, the browser does both."""

import cv2
import numpy as np

from threesomes.vision.decoding import apart, jpeg, refusals
from threesomes.vision.photo import MAX_BYTES, Photo, PhotoError, Pixels, as_pixels

_JPEG_START = b"\xff\xd8\xff"


def encode_jpeg(pixels: Pixels, quality: int) -> bytes:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decode_own(data: bytes) -> Pixels:
    """A picture that we encoded ourselves, so it needs none of `decode`'s checks."""
    return as_pixels(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))


def decode(data: bytes, long_side: int = 2000) -> Photo:
    """Open a picture by its bytes, reduced as far as keeps the long side at `long_side` or more."""
    if not data:
        raise PhotoError(refusals.EMPTY)
    if len(data) > MAX_BYTES:
        raise PhotoError(refusals.TOO_HEAVY)
    if data.startswith(_JPEG_START):
        return jpeg.decode(data, long_side).upright()
    if name := apart.format_of(data):
        return apart.decode(data, name, long_side).upright()
    raise PhotoError(refusals.UNKNOWN)
