"""Picture files to pixels and back, on a server. In a browser, the browser does both.

An ordinary JPEG, which is what phones send, is opened in this process. Every other file is opened `apart`.
"""

import io
import warnings

import cv2
import numpy as np
from PIL import Image

from threesomes.vision.decoding import apart, converter
from threesomes.vision.errors import check_size, check_weight, refused
from threesomes.vision.imaging import Pixels, Size

# What an ordinary JPEG has at most. These bound the time and memory that Pillow can be made to spend on it.
_HEADER_BYTES = 200_000
_PIXELS = 26_000_000
_SCANS = 40
_EXIF_BYTES_READ = 1_000_000
_SCAN_MARKER = int.from_bytes(b"\xff\xda", "little")
_BAND_ROWS = 32
_DAMAGE = (OSError, SyntaxError, ValueError)

# Pillow warns of flawed metadata, which is no news to a host.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.TiffImagePlugin")


def encode_jpeg(pixels: Pixels, quality: int) -> bytes:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decode_own(data: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR), np.uint8)


def decode(data: bytes, long_side: int) -> tuple[Pixels, Size]:
    """A file's upright BGR pixels, reduced, and the size of the whole picture. Raises `PhotoError`."""
    check_weight(data)
    pixels, size = _ordinary_jpeg(data, long_side) or apart.decode(data, long_side)
    check_size(*size)
    return pixels, size


def _ordinary_jpeg(data: bytes, long_side: int) -> tuple[Pixels, Size] | None:
    """None for any other file."""
    try:
        width, height = _Jpeg(io.BytesIO(data[:_HEADER_BYTES])).size
    except _DAMAGE:
        return None
    if width * height > _PIXELS or _scan_markers(data) > _SCANS:
        return None
    try:
        file = _Jpeg(io.BytesIO(data))
        file.decodermaxblock = len(data)  # The decoder is a little quicker with all of it at once.
        size, image = converter.open_jpeg(file, long_side)
    except _DAMAGE:
        raise refused("damaged") from None
    return _bgr(image), size


def _bgr(image: Image.Image) -> Pixels:
    """Pasted into an array's own memory a band at a time, which is several times as quick as going through bytes."""
    bgr, rgbx = np.empty((image.height, image.width, 3), np.uint8), np.empty((_BAND_ROWS, image.width, 4), np.uint8)
    band = Image.frombuffer("RGBX", (image.width, _BAND_ROWS), rgbx, "raw", "RGBX", 0, 1)
    for top in range(0, image.height, _BAND_ROWS):
        band.im.paste(image.im, (0, -top, image.width, image.height - top))
        cv2.cvtColor(rgbx[: image.height - top], cv2.COLOR_RGBA2BGR, bgr[top : top + _BAND_ROWS])
    return bgr


def _scan_markers(data: bytes) -> int:
    """As `data.count` would give, several times as quickly."""
    pairs = np.frombuffer(data, "<u2", len(data) // 2), np.frombuffer(data, "<u2", (len(data) - 1) // 2, offset=1)
    return sum(int(np.count_nonzero(words == _SCAN_MARKER)) for words in pairs)


class _Jpeg(converter.Jpeg):
    """Pillow loads every tag of the EXIF, and a few kilobytes of tags can claim hundreds of megabytes."""

    _tags: Image.Exif | None = None

    def getexif(self) -> Image.Exif:
        if self._tags is None:
            self._tags = Image.Exif()
            if "exif" in self.info:
                self._tags.load_from_fp(_Rationed(self.info["exif"].removeprefix(b"Exif\0\0")))
        return self._tags


class _Rationed(io.BytesIO):
    """A file that seems to end once it has given `_EXIF_BYTES_READ`."""

    _given = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size) if self._given < _EXIF_BYTES_READ else b""
        self._given += len(data)
        return data
