"""For the HEIC decoder, which now serves every format but JPEG."""

import sys

from threesomes.vision.decoding import apart, encode_jpeg
from threesomes.vision.photo import PhotoError


class TooLargeError(Exception):
    """The picture has more pixels than were allowed."""


def is_heic(data: bytes) -> bool:
    return apart.format_of(data) == "HEIC"


def to_jpeg(data: bytes, max_pixels: int) -> bytes:
    try:
        picture = apart.decode(data, "HEIC", long_side=sys.maxsize)
    except PhotoError as error:
        raise (TooLargeError if "megapixels" in str(error) else OSError)(str(error)) from None
    if picture.width * picture.height > max_pixels:
        raise TooLargeError
    return encode_jpeg(picture.pixels, 95)
