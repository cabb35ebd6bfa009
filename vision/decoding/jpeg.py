"""JPEG, which is what phones send, decoded in this process and shrunk as it is decoded.

Pillow drives the decoder. OpenCV's is the same libjpeg-turbo, but lets its warnings out on standard error.
"""

import io
import struct
from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image, JpegImagePlugin

from threesomes.vision.decoding import refusals
from threesomes.vision.decoding.jpeg_layout import END, Layout, layout_of
from threesomes.vision.decoding.stored import Stored
from threesomes.vision.photo import MAX_JPEG_PIXELS, MAX_OTHER_PIXELS, PhotoError, Pixels, as_pixels

_MEMORY_FOR_SCANS = 190_000_000
_REDUCTIONS = (1, 2, 4, 8)
_CHUNK_BYTES = 1 << 20
# The decoder reads a little ahead. These let it finish a file that lacks its end marker, but not one that is cut off.
_PADDING = bytes(16)


class _File(JpegImagePlugin.JpegImageFile):
    """Opened by its bare header, and decoded straight into an array, which saves a copy of every pixel."""

    def __init__(self, layout: Layout, data: bytes) -> None:
        super().__init__(io.BytesIO(layout.header))
        self._chunks = _chunks(layout, data)

    def load_prepare(self) -> None:
        mode = "RGBX" if self.mode == "RGB" else self.mode
        self.array = np.empty((self.height, self.width, len(mode)), np.uint8)
        self.im = Image.frombuffer(mode, self.size, self.array, "raw", mode, 0, 1).im

    def load_read(self, read_bytes: int) -> bytes:
        return next(self._chunks, b"")


def decode(data: bytes, long_side: int) -> Stored:
    try:
        layout = layout_of(data)
        refusals.check_size(layout.width, layout.height, _most_pixels(layout, len(data)))
        file = _File(layout, data)
        most = max(1, min(max(file.size) // long_side, min(file.size)))
        reduction = max(step for step in _REDUCTIONS if step <= most)
        file.draft(None, (layout.width // reduction, layout.height // reduction))
        file.load()
    except PhotoError:
        raise
    except (OSError, ValueError, SyntaxError, IndexError, struct.error):
        raise PhotoError(refusals.DAMAGED) from None
    return Stored(_bgr(file.array, file.mode), layout.width, layout.height, layout.orientation)


def _most_pixels(layout: Layout, file_bytes: int) -> int:
    if not layout.held_bytes_a_pixel:
        return MAX_JPEG_PIXELS
    return min(MAX_OTHER_PIXELS, int((_MEMORY_FOR_SCANS - file_bytes) / layout.held_bytes_a_pixel))


def _chunks(layout: Layout, data: bytes) -> Iterator[bytes]:
    yield layout.header
    for start in range(layout.start, len(data), _CHUNK_BYTES):
        yield data[start : start + _CHUNK_BYTES]
    yield END if layout.held_bytes_a_pixel else _PADDING


def _bgr(array: Pixels, mode: str) -> Pixels:
    if mode == "L":
        return as_pixels(cv2.cvtColor(array, cv2.COLOR_GRAY2BGR))
    if mode == "CMYK":
        np.invert(array, out=array)
        for ink in range(3):
            array[..., ink] = cv2.multiply(array[..., ink], array[..., 3], scale=1 / 255)
    return as_pixels(cv2.cvtColor(array, cv2.COLOR_RGBA2BGR))
