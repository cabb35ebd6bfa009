"""Picture files to pixels and back, on a server. In a browser, the browser does both."""

import io
import struct

import cv2
import numpy as np
from PIL import ExifTags, Image, JpegImagePlugin, UnidentifiedImageError

from threesomes.vision.decoding import heic
from threesomes.vision.photo import (
    MAX_BYTES,
    MAX_JPEG_PIXELS,
    MAX_OTHER_PIXELS,
    MIN_SIDE,
    Photo,
    PhotoError,
    Pixels,
    as_pixels,
)

_JPEG_START = b"\xff\xd8\xff"
_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error, cv2.error)
_DAMAGED = "That photo is damaged or cut off. Take it again, or enter the cards by hand."
_TOO_LARGE = "That photo has over {} megapixels. Send a smaller one, or enter the cards by hand."


def encode_jpeg(pixels: Pixels, quality: int) -> bytes:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decode_own(data: bytes) -> Pixels:
    """A picture that we encoded ourselves, so it needs none of `decode`'s checks."""
    return as_pixels(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))


def decode(data: bytes, long_side: int = 2000) -> Photo:
    """Open a JPEG, PNG, WebP or HEIC by its bytes, reduced as far as keeps the long side at `long_side` or more."""
    if not data:
        raise PhotoError("That file is empty. Take the photo again, or enter the cards by hand.")
    if len(data) > MAX_BYTES:
        raise PhotoError(f"That file is over {MAX_BYTES // 10**6} MB. Send a smaller one, or enter the cards by hand.")
    try:
        if heic.is_heic(data):
            data = heic.to_jpeg(data, MAX_OTHER_PIXELS)
        if data.startswith(_JPEG_START):
            # Image.open would refuse the largest photos, which are cheap to decode at an eighth.
            image: Image.Image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
        else:
            image = Image.open(io.BytesIO(data), formats=("PNG", "WEBP"))
        _check_size(image)
        reduction = max(1, max(image.size) // long_side)
        pixels = _jpeg_pixels(data, reduction) if image.format == "JPEG" else _other_pixels(image, reduction)
    except PhotoError:
        raise
    except (Image.DecompressionBombError, heic.TooLargeError):
        raise PhotoError(_TOO_LARGE.format(MAX_OTHER_PIXELS // 10**6)) from None
    except UnidentifiedImageError:
        raise PhotoError(
            "That file is not a JPEG, PNG, WebP or HEIC photo. Choose a photo, or enter the cards by hand."
        ) from None
    except _DAMAGE:
        raise PhotoError(_DAMAGED) from None
    orientation = _orientation(image)
    width, height = image.size[::-1] if orientation > 4 else image.size
    return Photo(_upright(pixels, orientation), width, height)


def _check_size(image: Image.Image) -> None:
    shrinks_while_decoding = image.format == "JPEG" and not image.info.get("progressive")
    limit = MAX_JPEG_PIXELS if shrinks_while_decoding else MAX_OTHER_PIXELS
    if image.width * image.height > limit:
        raise PhotoError(_TOO_LARGE.format(limit // 10**6))
    if min(image.size) < MIN_SIDE:
        raise PhotoError("That picture is too small to show a card. Take a photo, or enter the cards by hand.")


def _jpeg_pixels(data: bytes, reduction: int) -> Pixels:
    flag = _REDUCED[max(step for step in _REDUCED if step <= reduction)]
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flag | cv2.IMREAD_IGNORE_ORIENTATION)
    if pixels is None:
        raise PhotoError(_DAMAGED)
    return as_pixels(pixels)


def _other_pixels(image: Image.Image, reduction: int) -> Pixels:
    if image.mode.startswith("I"):
        # Pillow clips 16-bit greys to 8 bits instead of scaling them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = (image if image.mode == mode else image.convert(mode)).reduce(reduction)
    if mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return as_pixels(cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR))


def _orientation(image: Image.Image) -> int:
    """The EXIF orientation, 1 to 8. Damaged metadata is no reason to refuse a photo."""
    try:
        value = image.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGE:
        return 1
    return value if isinstance(value, int) and 1 <= value <= 8 else 1


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    if orientation > 4:
        pixels = as_pixels(cv2.transpose(pixels))
    flip = (None, 1, -1, 0)[(orientation - 1) % 4]
    return pixels if flip is None else as_pixels(cv2.flip(pixels, flip))
