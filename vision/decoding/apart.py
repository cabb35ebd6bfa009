"""Decode a file in a process of its own, with no environment and limits on memory and time.

Anyone may upload a file, and decoders can be made to crash, to run on and on, or to take all memory.
"""

import ctypes
import json
import os
import platform
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import numpy as np
import psutil

from threesomes.vision.decoding import converter
from threesomes.vision.errors import refused, too_many_pixels
from threesomes.vision.imaging import Pixels, Size

MOST_SECONDS = 25
MOST_BYTES = 295_000_000
"""The memory of that process and of the file, which this one holds meanwhile."""

_LOOK_SECONDS = 0.02
# Where these are set at all, Python cannot start without them.
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH")
_REFUSALS = {converter.OUT_OF_MEMORY: "too_hard", converter.UNKNOWN_FORMAT: "unknown_format"}


def decode(data: bytes, long_side: int) -> tuple[Pixels, Size]:
    """A file's upright BGR pixels, reduced, and the size of the whole picture. Raises `PhotoError`."""
    _give_back_memory()
    status, output = _run(converter.Order(long_side, MOST_BYTES - len(data), MOST_SECONDS), data)
    if status == converter.TOO_MANY_PIXELS:
        raise too_many_pixels(int(output))
    if status:
        raise refused(_REFUSALS.get(status, "damaged"))
    width, height, columns, rows = converter.HEADER.unpack_from(output)
    pixels = np.frombuffer(output, np.uint8, offset=converter.HEADER.size).reshape(rows, columns, 3)
    return pixels.copy(), (width, height)


def _give_back_memory() -> None:
    """glibc keeps what earlier photos have freed, where another process cannot use it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _run(order: converter.Order, data: bytes) -> tuple[int, bytes]:
    """The converter's exit code and output."""
    command = [sys.executable, "-P", "-s", converter.__file__, json.dumps(order)]
    environment = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(place for place in sys.path if place)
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
                raise refused("too_hard")
    return process.returncode, talk.result()[0]


def _memory(pid: int) -> int:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # On Windows, a virtual environment's python.exe only starts the real one.
        family = [process, *process.children()] if sys.platform == "win32" else [process]
        return sum(member.memory_info().rss for member in family)
    return 0
