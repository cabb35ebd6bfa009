"""The most memory that a picture takes: `python -m benchmarks.memory [NAME ...]`.

The largest picture that is allowed of each kind goes to one worker. Its decoding process is counted with it.
"""

import io
import math
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, Self

import pillow_heif
import psutil
from PIL import ExifTags, Image

from tests.servers import Server, photo_upload
from threesomes.rules.cards import PACK
from threesomes.training.sample import render_hand
from threesomes.vision.decoding.apart import MOST_BYTES
from threesomes.vision.decoding.converter import MAX_JPEG_PIXELS, MAX_OTHER_PIXELS, most_pixels
from threesomes.vision.errors import MAX_BYTES

STATED_MB = 500

_SAMPLE_SECONDS = 0.005
# The largest that is decoded without being reduced.
_UNREDUCED_PIXELS = 3999 * 2999


class PeakMemory:
    """Samples the resident memory of a server's one worker and its children, on Linux."""

    def __init__(self, server: Server) -> None:
        self.megabytes = 0
        (self._worker,) = psutil.Process(server.process.pid).children()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._sample)

    def _sample(self) -> None:
        while not self._done.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                # Until it has started its own program, a child shows the worker's memory.
                decoders = [child for child in self._worker.children() if "-P" in child.cmdline()]
                held = sum(process.memory_info().rss for process in (self._worker, *decoders))
                self.megabytes = max(self.megabytes, held // 10**6)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()


def _picture(kind: str, mode: str, pixels: int, weight: int = 0, **options: Any) -> bytes:
    """Stored on its side, and padded to `weight` bytes."""
    height = math.isqrt(pixels * 3 // 4)
    image = Image.open(io.BytesIO(render_hand(PACK[:7]))).convert(mode)
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    image.resize((pixels // height, height), Image.Resampling.NEAREST).save(file, kind, exif=exif.tobytes(), **options)
    return file.getvalue().ljust(weight, b"\0")


def _largest(name: str, mode: str, weight: int, **options: Any) -> bytes:
    return _picture(name, mode, most_pixels(name, MOST_BYTES - 2 * weight), weight, **options)


_PICTURES: dict[str, Callable[[], bytes]] = {
    "jpeg": lambda: _picture("JPEG", "L", MAX_JPEG_PIXELS, MAX_BYTES),
    "jpeg-unreduced": lambda: _picture("JPEG", "CMYK", _UNREDUCED_PIXELS, MAX_BYTES),
    "jpeg-progressive": lambda: _picture("JPEG", "RGB", MAX_OTHER_PIXELS, 30_000_000, progressive=True),
    "png": lambda: _largest("PNG", "RGBA", 30_000_000, compress_level=1),
    "png-heavy": lambda: _largest("PNG", "RGBA", MAX_BYTES, compress_level=1),
    "webp": lambda: _largest("WEBP", "RGB", 2_000_000, method=0),
    "avif": lambda: _largest("AVIF", "RGB", 3_000_000, speed=10),
    "tiff": lambda: _largest("TIFF", "RGB", 30_000_000, compression="tiff_lzw"),
    "heic": lambda: _largest("HEIF", "RGB", 15_000_000, quality=50, enc_params={"preset": "ultrafast"}),
}


def _send(server: Server, picture: bytes) -> int:
    content_type, body = photo_upload(picture)
    with closing(server.connect()) as connection:
        connection.request("POST", "/api/v1/recognise", body, {"Content-Type": content_type})
        return connection.getresponse().status


def main() -> None:
    pillow_heif.register_heif_opener(grid_tile_size=512)
    fine = True
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=1) as server:
        _send(server, render_hand(PACK[:7]))
        for name in sys.argv[1:] or _PICTURES:
            picture = _PICTURES[name]()
            started = time.perf_counter()
            with PeakMemory(server) as memory:
                status = _send(server, picture)
            seconds = time.perf_counter() - started
            print(
                f"{name:18}{len(picture) / 1e6:4.0f} MB file   {status}   {seconds:4.1f} s   peak {memory.megabytes} MB"
            )
            fine &= status == 200 and memory.megabytes <= STATED_MB
    sys.exit(not fine)


if __name__ == "__main__":
    main()
