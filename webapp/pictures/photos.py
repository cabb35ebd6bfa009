"""The one door for photo work. It lets few in at a time, so that a flood of photos cannot slow the scorekeeping."""

import ctypes
import platform
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Final

from flask import Flask, current_app, request
from werkzeug.exceptions import TooManyRequests

from threesomes.rules.cards import Card
from threesomes.vision.photo import Photo, PhotoError, decode
from threesomes.vision.reading import Reading
from threesomes.webapp.settings import Settings

if TYPE_CHECKING:
    from threesomes.vision.recogniser import Recogniser

LONGEST_WAIT: Final = 10.0
"""Seconds that a photo may wait for its turn."""

_M_ARENA_MAX: Final = -8

_loading: Final = threading.Lock()


class Busy(TooManyRequests):
    def __init__(self) -> None:
        super().__init__("The server is busy with other photos. Try again, or enter the cards by hand.", retry_after=2)


class _Door:
    """A waiting photo holds one of the worker's threads, so photos get half of them at most."""

    def __init__(self, settings: Settings) -> None:
        self.admitted = threading.BoundedSemaphore(max(settings.photo_slots, settings.threads // 2))
        self.working = threading.BoundedSemaphore(settings.photo_slots)


def install(app: Flask) -> None:
    app.extensions["photos"] = _Door(app.config["SETTINGS"])
    if platform.libc_ver()[0] == "glibc":
        # With a heap for each thread, every thread that has read a photo keeps a photo's worth of memory.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def uploaded(name: str = "photo") -> bytes:
    """The file sent as `name`. A form with two photo buttons sends an empty part for the other."""
    for file in request.files.getlist(name):
        if (data := file.read()) or file.filename:
            return bytes(data)
    raise PhotoError(f'No photo came with that. Send one as the file "{name}", or enter the cards by hand.')


@contextmanager
def slot() -> Iterator[None]:
    """Hold a place for decoding and reading, or raise `Busy`. Not re-entrant."""
    door: _Door = current_app.extensions["photos"]
    with _holding(door.admitted, 0), _holding(door.working, LONGEST_WAIT):
        yield


def read(data: bytes, *, expect: int | None = None, possible: Collection[Card] | None = None) -> tuple[Photo, Reading]:
    with slot():
        photo = decode(data)
        return photo, recogniser().read(photo, expect=expect, possible=possible)


def recogniser() -> "Recogniser":
    """This process's recogniser. It loads at first use, since one loaded before a fork loses its threads."""
    with _loading:
        return _load()


@cache
def _load() -> "Recogniser":
    from threesomes.vision.recogniser import Recogniser

    return Recogniser()


@contextmanager
def _holding(semaphore: threading.BoundedSemaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise Busy
    try:
        yield
    finally:
        semaphore.release()
