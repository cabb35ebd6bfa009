"""The one door for work on photos, and the seam between the app's two homes.

The work is written as a *job*: a generator that yields what it needs (a file decoded, a network run, pixels encoded)
and is sent the answer. A server answers at once. A browser answers later, so there the view is left at `run`, and is
called again when the job's result is at hand. Hence two rules: a view changes nothing before its last `run`, and a job
uses nothing but its arguments.
"""

import platform
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from flask import Flask, current_app, request, request_started, request_tearing_down
from werkzeug.exceptions import TooManyRequests

from threesomes.vision.networks import Ask
from threesomes.vision.photo import (
    CROP_QUALITY,
    SHOWN_QUALITY,
    SHOWN_SIDE,
    Photo,
    PhotoError,
    Pixels,
    decode,
    encode_jpeg,
    shrink,
)
from threesomes.vision.reading import Reading, SeenCard
from threesomes.webapp.http.home import HERE
from threesomes.webapp.settings import Settings

if TYPE_CHECKING:
    from threesomes.vision.recogniser import Recogniser

LONGEST_WAIT: Final = 10.0
"""Seconds that a photo may wait for its turn."""

_LONGEST_PAUSE: Final = 0.05
"""Seconds for which a frame stands aside for other requests, at each of its steps."""
_LONG_SIDE: Final = 2000
_M_ARENA_MAX: Final = -8

_Result = TypeVar("_Result")
_loading: Final = threading.Lock()


class Decode(NamedTuple):
    """Answered with a `Photo`, reduced as far as keeps its long side at `long_side` or more."""

    data: bytes
    long_side: int


class Encode(NamedTuple):
    """Answered with the bytes of a JPEG."""

    pixels: Pixels
    quality: int


Need: TypeAlias = Decode | Encode | Ask
Job: TypeAlias = Generator[Need, Any, _Result]


class Door(Protocol):
    """How a home does jobs. The static site puts its own in `app.extensions["photos"]`."""

    def run(self, job: Job[_Result], *, frame: bool) -> _Result: ...

    def run_at_once(self, job: Job[_Result]) -> _Result:
        """For a job too small to be worth a turn."""


class Busy(TooManyRequests):
    def __init__(self) -> None:
        super().__init__("The server is busy with other photos. Try again, or enter the cards by hand.", retry_after=2)


def install(app: Flask) -> None:
    door = app.extensions["photos"] = _ServerDoor(app.config["SETTINGS"])
    request_started.connect(door.note_request, app)
    request_tearing_down.connect(door.forget_request, app)
    if not HERE.in_browser and platform.libc_ver()[0] == "glibc":
        import ctypes

        # With a heap for each thread, every thread that has read a photo keeps a photo's worth of memory.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def uploaded(name: str = "photo") -> bytes:
    """The file sent as `name`. A form with two photo buttons sends an empty part for the other."""
    for file in request.files.getlist(name):
        if (data := file.read()) or file.filename:
            return bytes(data)
    raise PhotoError(f'No photo came with that. Send one as the file "{name}", or enter the cards by hand.')


def run(job: Job[_Result], *, frame: bool = False) -> _Result:
    """Do a job, or raise `PhotoError` or `Busy`.

    A `frame` from a live camera gives way to photos and scores, and is refused sooner than kept waiting.
    """
    door: Door = current_app.extensions["photos"]
    return door.run(job, frame=frame)


def read(data: bytes, *, frame: bool = False, **hints: Any) -> tuple[Photo, Reading]:
    """A file's picture, and the cards in it. `hints` are those of `Recogniser.steps`."""

    def job() -> Job[tuple[Photo, Reading]]:
        photo = yield from decoded(data)
        return photo, (yield from reading(photo, **hints))

    return run(job(), frame=frame)


def try_models() -> None:
    """Raise if the networks do not work. They are tried once, so that a check of health stays quick."""
    if not current_app.extensions.get("models_work"):
        door: Door = current_app.extensions["photos"]
        door.run_at_once(reading(Photo(np.zeros((64, 64, 3), np.uint8), 64, 64)))
        current_app.extensions["models_work"] = True


def decoded(data: bytes, long_side: int = _LONG_SIDE) -> Job[Photo]:
    photo: Photo = yield Decode(data, long_side)
    return photo


def reading(photo: Photo, **hints: Any) -> Job[Reading]:
    return (yield from recogniser().steps(photo, **hints))


def encoded(pixels: Pixels, quality: int) -> Job[bytes]:
    jpeg: bytes = yield Encode(pixels, quality)
    return jpeg


def shown(photo: Photo, long_side: int = SHOWN_SIDE) -> Job[bytes]:
    """A JPEG to show, without the original's metadata."""
    return (yield from encoded(shrink(photo.pixels, long_side), SHOWN_QUALITY))


def corner(photo: Photo, seen: SeenCard, *, mirrored: bool = False) -> Job[bytes]:
    """The card's clearest corner, turned upright, as a small JPEG."""
    return (yield from encoded(photo.index_pixels(seen, mirrored=mirrored), CROP_QUALITY))


@contextmanager
def slot() -> Iterator[None]:
    """Hold a photo's place for work that only a server can do, or raise `Busy`. Not re-entrant."""
    door: _ServerDoor = current_app.extensions["photos"]
    with door.slot():
        yield


def recogniser() -> "Recogniser":
    """This process's recogniser. It loads at first use, since one loaded before a fork loses its threads."""
    with _loading:
        return _load()


@cache
def _load() -> "Recogniser":
    from threesomes.vision.recogniser import Recogniser

    return Recogniser()


class _ServerDoor:
    """Lets few photos in at a time, so that a flood of them cannot slow the scorekeeping."""

    def __init__(self, settings: Settings) -> None:
        # A waiting photo holds one of the worker's threads, so photos get half of them at most.
        self.admitted = threading.BoundedSemaphore(max(settings.photo_slots, settings.threads // 2))
        self.working = threading.BoundedSemaphore(settings.photo_slots)
        self._changed = threading.Condition()
        self._photos: set[int] = set()
        """The threads with a photo, in work or waiting."""
        self._others: set[int] = set()
        """The threads with a request that is neither a photo nor a frame."""

    def run(self, job: Job[_Result], *, frame: bool) -> _Result:
        self.forget_request()
        if not frame:
            with self.slot():
                return _finish(job)
        if self._photos:
            raise Busy
        with _holding(self.working, 0):
            return _finish(job, between_steps=self._stand_aside)

    def run_at_once(self, job: Job[_Result]) -> _Result:
        return _finish(job)

    @contextmanager
    def slot(self) -> Iterator[None]:
        self._photos.add(threading.get_ident())
        try:
            with _holding(self.admitted, 0), _holding(self.working, LONGEST_WAIT):
                yield
        finally:
            self._photos.discard(threading.get_ident())

    def note_request(self, *_: object, **__: object) -> None:
        self._others.add(threading.get_ident())

    def forget_request(self, *_: object, **__: object) -> None:
        with self._changed:
            self._others.discard(threading.get_ident())
            self._changed.notify_all()

    def _stand_aside(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._photos or not self._others, _LONGEST_PAUSE)


def _finish(job: Job[_Result], between_steps: Callable[[], None] = lambda: None) -> _Result:
    try:
        need = next(job)
        while True:
            between_steps()
            try:
                answer = _answer(need)
            except PhotoError as error:
                need = job.throw(error)
            else:
                between_steps()
                need = job.send(answer)
    except StopIteration as finished:
        result: _Result = finished.value
        return result


def _answer(need: Need) -> object:
    if isinstance(need, Decode):
        return decode(need.data, need.long_side)
    if isinstance(need, Encode):
        return encode_jpeg(need.pixels, need.quality)
    return recogniser().networks.answer(need)


@contextmanager
def _holding(semaphore: threading.BoundedSemaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise Busy
    try:
        yield
    finally:
        semaphore.release()
