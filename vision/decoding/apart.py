"""Every format but JPEG is decoded in a process of its own, with no environment and limits on memory and time.

Anyone may upload a file, and these decoders can be made to crash, to run on and on, or to take all memory.
"""

import ctypes
import json
import os
import platform
import struct
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import cv2
import numpy as np
import psutil

from threesomes.vision.decoding import converter, refusals
from threesomes.vision.decoding.stored import Stored
from threesomes.vision.photo import MAX_OTHER_PIXELS, PhotoError, as_pixels

MOST_SECONDS = 25
MOST_BYTES = 285_000_000
"""The memory of that process and of the file, which this one holds meanwhile."""

# Memory that each format's decoder takes, as measured. It sets how many pixels the format may have.
_BYTES_A_PIXEL = {"HEIC": 4.5, "PNG": 4.2, "GIF": 4.2, "BMP": 4.2, "TIFF": 10, "WEBP": 16, "AVIF": 12}
_PYTHON_BYTES = 28_000_000
_LOOK_SECONDS = 0.02
# Where these are set at all, Python cannot start without them.
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH")

_STARTS = {
    "PNG": (b"\x89PNG",),
    "GIF": (b"GIF87a", b"GIF89a"),
    "BMP": (b"BM",),
    "TIFF": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
}
_AVIF_BRANDS = {b"avif", b"avis"}
_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs", b"mif1", b"msf1"}
_LONGEST_BRAND_LIST = 256


def format_of(data: bytes) -> str | None:
    """By its first bytes, since names and content types lie."""
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return "WEBP"
    if data[4:8] == b"ftyp":
        end = min(int.from_bytes(data[:4]), _LONGEST_BRAND_LIST)
        brands = {data[start : start + 4] for start in range(8, end, 4)}
        return "AVIF" if brands & _AVIF_BRANDS else "HEIC" if brands & _HEIC_BRANDS else None
    return next((name for name, starts in _STARTS.items() if data.startswith(starts)), None)


def most_pixels(name: str, file_bytes: int = 0) -> int:
    """Both processes hold the file, so a heavy one leaves room for fewer."""
    return min(MAX_OTHER_PIXELS, int((MOST_BYTES - _PYTHON_BYTES - 2 * file_bytes) / _BYTES_A_PIXEL[name]))


def decode(data: bytes, name: str, long_side: int) -> Stored:
    most, memory = most_pixels(name, len(data)), MOST_BYTES - len(data)
    order = converter.Order(name, long_side, most, memory, MOST_SECONDS, [place for place in sys.path if place])
    _give_back_memory()
    output = _run(order, data)
    try:
        width, height, reduction, orientation = converter.HEADER.unpack_from(output)
        refusals.check_size(width, height, most)
        shape = (-(-height // reduction), -(-width // reduction), 3)
        rgb = np.frombuffer(output, np.uint8, offset=converter.HEADER.size).reshape(shape)
    except PhotoError:
        raise
    except (struct.error, ValueError, ZeroDivisionError):
        raise PhotoError(refusals.DAMAGED) from None
    return Stored(as_pixels(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)), width, height, orientation)


def _give_back_memory() -> None:
    """glibc keeps what earlier photos have freed, where another process cannot use it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _run(order: converter.Order, data: bytes) -> bytes:
    command = [sys.executable, "-I", converter.__file__, json.dumps(order)]
    environment = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        talk = pool.submit(process.communicate, data)
        deadline = time.monotonic() + order.seconds
        # Only Linux holds a process to its limit on memory, so it is watched from here as well.
        while wait([talk], _LOOK_SECONDS).not_done:
            if time.monotonic() > deadline or _memory(process.pid) > order.memory:
                process.kill()
                raise PhotoError(refusals.TOO_HARD)
    if process.returncode:
        raise PhotoError(refusals.TOO_HARD if process.returncode == converter.OUT_OF_MEMORY else refusals.DAMAGED)
    return talk.result()[0]


def _memory(pid: int) -> int:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # On Windows, a virtual environment's python.exe only starts the real one.
        family = [process, *process.children()] if sys.platform == "win32" else [process]
        return sum(member.memory_info().rss for member in family)
    return 0
