"""The program that `apart` runs: a picture file in, and out a `HEADER` and then its reduced rows of RGB.

It imports nothing of ours, so that it starts quickly and holds little.
"""

import io
import json
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

HEADER = struct.Struct("<4I")
"""The width and height, by how much the rows are reduced, and the EXIF orientation. Too large a picture has no rows."""
OUT_OF_MEMORY = 3

_BAND_PIXELS = 500_000
_ORIENTATION_TAG = 0x0112
# The kernel also counts what is reserved and never touched, such as a thread's stack.
_RESERVED_BYTES = 64_000_000


class Order(NamedTuple):
    format: str
    long_side: int
    most_pixels: int
    memory: int
    seconds: int
    import_path: list[str]


class _Picture(NamedTuple):
    orientation: int
    band: "Callable[[int, int], Image]"
    """The rows from one number up to another."""


def main(order: Order) -> None:
    sys.path[:] = order.import_path
    _limit_self(order)
    opener = _open_heic if order.format == "HEIC" else _open_other
    (width, height), load = opener(sys.stdin.buffer.read(), order.format)
    if width * height > order.most_pixels:
        sys.stdout.buffer.write(HEADER.pack(width, height, 1, 1))
        return
    picture = load()
    del load
    reduction = max(1, max(width, height) // order.long_side)
    sys.stdout.buffer.write(HEADER.pack(width, height, reduction, picture.orientation))
    # A band at a time, so that no step makes a second copy of the whole picture.
    rows = reduction * max(1, _BAND_PIXELS // (width * reduction))
    for top in range(0, height, rows):
        sys.stdout.buffer.write(_on_white(picture.band(top, min(top + rows, height))).reduce(reduction).tobytes())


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


def _open_heic(data: bytes, _format: str) -> tuple[tuple[int, int], Callable[[], _Picture]]:
    import pillow_heif
    from PIL import Image

    pillow_heif.options.THUMBNAILS = pillow_heif.options.DEPTH_IMAGES = pillow_heif.options.AUX_IMAGES = False
    pillow_heif.options.DECODE_THREADS = 1
    file = pillow_heif.open_heif(data)

    def load() -> _Picture:
        rows, stride = memoryview(file.data), file.stride

        def band(top: int, bottom: int) -> Image.Image:
            size = (file.size[0], bottom - top)
            return Image.frombytes(file.mode, size, rows[top * stride : bottom * stride], "raw", file.mode, stride)

        # libheif has turned it upright already.
        return _Picture(1, band)

    return file.size, load


def _open_other(data: bytes, format: str) -> tuple[tuple[int, int], Callable[[], _Picture]]:
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None
    if format == "AVIF":
        from PIL import AvifImagePlugin

        AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    file = Image.open(io.BytesIO(data), formats=[format])

    def load() -> _Picture:
        file.load()
        # These two decoders keep copies of their own for as long as their file is open.
        image = file.copy() if format in ("WEBP", "AVIF") else file
        return _Picture(_orientation(file), lambda top, bottom: image.crop((0, top, image.width, bottom)))

    return file.size, load


def _orientation(image: "Image") -> int:
    """Damaged metadata is no reason to refuse a photo."""
    with suppress(Exception):
        if (value := image.getexif().get(_ORIENTATION_TAG, 1)) in range(1, 9):
            return int(value)
    return 1


def _on_white(band: "Image") -> "Image":
    from PIL import Image

    if band.mode.startswith("I"):
        # Pillow clips 16-bit greys to 8 bits instead of scaling them.
        band = band.convert("I").point(lambda value: value / 256)
    elif band.has_transparency_data:
        band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
    return band.convert("RGB")


if __name__ == "__main__":
    try:
        main(Order(*json.loads(sys.argv[1])))
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)
