"""Where a body is held on its way to or from the app: in memory if it is small, otherwise in a nameless file."""

from contextlib import suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Final, Self

CHUNK_BYTES: Final = 64 * 1024

# A score is this small, so it always finds room, whatever uploads have taken.
_SMALL_BYTES: Final = 16 * 1024
_LARGEST_IN_MEMORY: Final = 1_000_000
_ALL_IN_MEMORY: Final = 24_000_000
_ALL_ON_DISK: Final = 1_000_000_000


class NoRoomError(OSError):
    """The temporary folder is full, or other bodies have all of it that a worker may take."""


@dataclass
class Usage:
    """The bytes that one worker's spools hold between them."""

    in_memory: int = 0
    on_disk: int = 0


class Spool:
    def __init__(self, usage: Usage) -> None:
        self.size = 0
        self._usage = usage
        self._file = SpooledTemporaryFile(buffering=CHUNK_BYTES)  # noqa: SIM115
        self._on_disk = False

    def add(self, data: bytes) -> None:
        usage, size = self._usage, self.size + len(data)
        fits_memory = size <= _SMALL_BYTES or (size <= _LARGEST_IN_MEMORY and usage.in_memory < _ALL_IN_MEMORY)
        to_disk = self._on_disk or not fits_memory
        if to_disk and usage.on_disk >= _ALL_ON_DISK:
            raise NoRoomError
        try:
            if to_disk:
                self._file.rollover()
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise NoRoomError from error
        self._count(-self.size)
        self.size, self._on_disk = size, to_disk
        self._count(size)

    def rewound(self) -> IO[bytes]:
        self._file.seek(0)
        return self._file

    def _count(self, size: int) -> None:
        if self._on_disk:
            self._usage.on_disk += size
        else:
            self._usage.in_memory += size

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._count(-self.size)
        # On a full disk, closing tries once more to write what did not fit.
        with suppress(OSError):
            self._file.close()
