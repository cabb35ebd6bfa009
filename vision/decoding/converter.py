"""Open a picture with Pillow, reduced and upright.

Run as a program, it takes a file on its input and writes a `HEADER`, then the pixels. It imports nothing of ours, so
that it starts quickly and holds little.
"""

import io
import json
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

HEADER = struct.Struct("<4I")
"""The upright width and height of the whole picture, then of the reduced one."""
OUT_OF_MEMORY, UNKNOWN_FORMAT, TOO_MANY_PIXELS = 3, 4, 5
"""Exit codes. With the last, the output is the most pixels allowed."""

MAX_JPEG_PIXELS = 205_000_000
MAX_OTHER_PIXELS = 52_000_000
"""For pictures that cannot shrink while they are decoded."""
# Memory that each format's decoder takes, as measured. It sets how many pixels the format may have.
_BYTES_A_PIXEL = {"HEIF": 4.5, "PNG": 4.9, "GIF": 4.9, "BMP": 4.9, "TIFF": 10, "WEBP": 16, "AVIF": 12}
_BYTES_A_SAMPLE = 2.5
"""The same for a progressive JPEG, which has up to one sample a pixel in each of its colours."""
_PYTHON_BYTES = 38_000_000
# The kernel also counts what is reserved and never touched, such as a thread's stack.
_RESERVED_BYTES = 64_000_000
_BAND_PIXELS = 500_000
# libjpeg reads a little ahead. These let it finish a file that lacks its end marker, but not one that is cut off.
_PADDING = bytes(16)
_SCAN, _END = b"\xff\xda", b"\xff\xd9"
_ENOUGH_SCANS = 6
"""By then a progressive JPEG has sent every part of its picture, and lacks only the finest shades."""

Size = tuple[int, int]
Band = Callable[[int, int], Image.Image]
"""Gives a picture's rows, from one number up to another."""


class Order(NamedTuple):
    long_side: int
    memory: int
    seconds: int


class Opened(NamedTuple):
    size: Size
    """Of the whole picture, upright."""
    image: Image.Image
    """RGB, upright, and reduced as far as keeps its long side at the one asked for or more."""


class Jpeg(JpegImagePlugin.JpegImageFile):
    """Unlike `Image.open`, this takes a photo of 200 megapixels, and looks for no second picture in the file."""

    _ending: bytes | None = None

    def load_read(self, read_bytes: int) -> bytes:
        assert isinstance(self.fp, io.BytesIO)
        if (data := self.fp.read(read_bytes)) or self._ending:
            return data
        is_whole = "progressive" in self.info and self.fp.getvalue().count(_SCAN) >= _ENOUGH_SCANS
        self._ending = _END if is_whole else _PADDING
        return self._ending


def open_jpeg(file: Jpeg, long_side: int) -> Opened:
    size = file.size
    reduction = max(1, min(max(size) // long_side, min(size)))
    file.draft(None, (size[0] // reduction, size[1] // reduction))
    file.load()
    return _upright(file if file.mode == "RGB" else file.convert("RGB"), size, _orientation(file))


def _orientation(file: Image.Image) -> object:
    """Damaged metadata is no reason to refuse a photo."""
    with suppress(Exception):
        return file.getexif().get(ExifTags.Base.Orientation)
    return None


def _upright(image: Image.Image, size: Size, orientation: object) -> Opened:
    # Pillow would write the rest of the metadata anew, and fails on what some cameras put there.
    image.info.clear()
    with suppress(Exception):
        image.getexif()[ExifTags.Base.Orientation] = orientation
    before = image.size
    ImageOps.exif_transpose(image, in_place=True)
    return Opened(size if image.size == before else (size[1], size[0]), image)


def most_pixels(kind: str, memory: int) -> int:
    """How large a picture of one of Pillow's formats, other than JPEG, fits in so many bytes."""
    return min(MAX_OTHER_PIXELS, int((memory - _PYTHON_BYTES) / _BYTES_A_PIXEL[kind]))


def _most_jpeg_pixels(file: Jpeg, memory: int) -> int:
    if "progressive" not in file.info:
        return MAX_JPEG_PIXELS
    samples = [across * down for _, across, down, _ in file.layer]
    return min(MAX_OTHER_PIXELS, int((memory - _PYTHON_BYTES) * max(samples) / sum(samples) / _BYTES_A_SAMPLE))


def _open(data: bytes, order: Order) -> Opened:
    memory = order.memory - len(data)
    try:
        jpeg = Jpeg(io.BytesIO(data))
    except SyntaxError:
        pass
    else:
        _check_pixels(jpeg.size, _most_jpeg_pixels(jpeg, memory))
        return open_jpeg(jpeg, order.long_side)
    try:
        file = Image.open(io.BytesIO(data), formats=[kind for kind in _BYTES_A_PIXEL if kind != "HEIF"])
    except UnidentifiedImageError:
        return _open_heic(data, order.long_side, memory)
    _check_pixels(file.size, most_pixels(str(file.format), memory))
    file.load()
    orientation = _orientation(file)
    # These two decoders keep copies of their own for as long as their file is open.
    image = file.copy() if file.format in ("WEBP", "AVIF") else file
    del file
    reduced = _reduced(image.size, lambda top, bottom: image.crop((0, top, image.width, bottom)), order.long_side)
    size = image.size
    image.close()  # Turning the reduced picture upright makes another copy of it.
    return _upright(reduced, size, orientation)


def _open_heic(data: bytes, long_side: int, memory: int) -> Opened:
    """Not through pillow-heif's plug-in, which copies the whole picture. libheif turns it upright."""
    import pillow_heif

    if not pillow_heif.is_supported(data):
        sys.exit(UNKNOWN_FORMAT)
    pillow_heif.options.THUMBNAILS = pillow_heif.options.DEPTH_IMAGES = pillow_heif.options.AUX_IMAGES = False
    pillow_heif.options.DECODE_THREADS = 1
    file = pillow_heif.open_heif(data)
    _check_pixels(file.size, most_pixels("HEIF", memory))
    rows, stride = memoryview(file.data), file.stride

    def band(top: int, bottom: int) -> Image.Image:
        size = (file.size[0], bottom - top)
        return Image.frombytes(file.mode, size, rows[top * stride : bottom * stride], "raw", file.mode, stride)

    return Opened(file.size, _reduced(file.size, band, long_side))


def _check_pixels(size: Size, most: int) -> None:
    if size[0] * size[1] > most:
        print(most)
        sys.exit(TOO_MANY_PIXELS)


def _reduced(size: Size, band: Band, long_side: int) -> Image.Image:
    """A band at a time, so that no step makes a second copy of the whole picture."""
    width, height = size
    reduction = max(1, max(size) // long_side)
    reduced = Image.new("RGB", (-(-width // reduction), -(-height // reduction)))
    rows = reduction * max(1, _BAND_PIXELS // (width * reduction))
    for top in range(0, height, rows):
        reduced.paste(_on_white(band(top, min(top + rows, height))).reduce(reduction), (0, top // reduction))
    return reduced


def _on_white(band: Image.Image) -> Image.Image:
    if band.mode.startswith("I"):
        # Pillow clips 16-bit greys to 8 bits instead of scaling them.
        band = band.convert("I").point(lambda value: value / 256)
    elif band.has_transparency_data:
        band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
    return band.convert("RGB")


def _limit_self(order: Order) -> None:
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_DATA: order.memory + _RESERVED_BYTES,
            resource.RLIMIT_CPU: order.seconds,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in limits.items():
            # A Mac refuses the first, and a lower limit may be set already.
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (most, most))


def main(order: Order) -> None:
    from PIL import AvifImagePlugin

    _limit_self(order)
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    Image.MAX_IMAGE_PIXELS = None
    size, image = _open(sys.stdin.buffer.read(), order)
    sys.stdout.buffer.write(HEADER.pack(*size, *image.size))
    rows = max(1, _BAND_PIXELS // image.width)
    for top in range(0, image.height, rows):
        sys.stdout.buffer.write(image.crop((0, top, image.width, min(top + rows, image.height))).tobytes("raw", "BGR"))


if __name__ == "__main__":
    try:
        main(Order(*json.loads(sys.argv[1])))
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)
