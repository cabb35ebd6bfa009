"""Run jobs on a server: few at a time, so that a flood of photos cannot slow the scorekeeping."""

import ctypes
import platform
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, TypeVar

from flask import Flask, request_started, request_tearing_down
from werkzeug.exceptions import TooManyRequests

from threesomes.rules.messages import _
from threesomes.vision.errors import PhotoError
from threesomes.vision.networks import Networks
from threesomes.vision.photo import decode, encode_jpeg
from threesomes.webapp.photos.needs import Decode, Encode, Job, Need
from threesomes.webapp.settings import Settings

LONGEST_WAIT: Final = 10.0
"""Seconds that a photo may wait for its turn."""

_LONGEST_PAUSE: Final = 0.05
"""Seconds for which a frame stands aside for other requests, at each of its steps."""
_M_ARENA_MAX: Final = -8

_Result = TypeVar("_Result")


class Busy(TooManyRequests):
    def __init__(self) -> None:
        super().__init__(
            _("The server is busy with other photos. Try again, or enter the cards by hand."), retry_after=2
        )


class ServerRunner:
    def __init__(self, app: Flask, networks: Networks) -> None:
        settings: Settings = app.config["SETTINGS"]
        self._networks = networks
        # A waiting photo holds one of the worker's threads, so photos get half of them at most.
        self.admitted = threading.BoundedSemaphore(max(settings.photo_slots, settings.threads // 2))
        self.working = threading.BoundedSemaphore(settings.photo_slots)
        self._changed = threading.Condition()
        self._photos: set[int] = set()
        """The threads with a photo, in work or waiting."""
        self._others: set[int] = set()
        """The threads with a request that is neither a photo nor a frame."""
        request_started.connect(self.note_request, app)
        request_tearing_down.connect(self.forget_request, app)
        if platform.libc_ver()[0] == "glibc":
            # With a heap for each thread, every thread that has read a photo keeps a photo's worth of memory.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)

    def run(self, job: Job[_Result], *, frame: bool) -> _Result:
        self.forget_request()
        if not frame:
            with self.slot():
                return _finish(self._networks, job)
        if self._photos:
            raise Busy
        with _holding(self.working, 0):
            return _finish(self._networks, job, between_steps=self._stand_aside)

    def run_at_once(self, job: Job[_Result]) -> _Result:
        return _finish(self._networks, job)

    @contextmanager
    def slot(self) -> Iterator[None]:
        self._photos.add(threading.get_ident())
        try:
            with _holding(self.admitted, 0), _holding(self.working, LONGEST_WAIT):
                yield
        finally:
            self._photos.discard(threading.get_ident())

    def note_request(self, *_sender: object, **_details: object) -> None:
        self._others.add(threading.get_ident())

    def forget_request(self, *_sender: object, **_details: object) -> None:
        with self._changed:
            self._others.discard(threading.get_ident())
            self._changed.notify_all()

    def _stand_aside(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._photos or not self._others, _LONGEST_PAUSE)


def _finish(networks: Networks, job: Job[_Result], between_steps: Callable[[], None] = lambda: None) -> _Result:
    try:
        need = next(job)
        while True:
            between_steps()
            try:
                answer = _answer(networks, need)
            except PhotoError as error:
                need = job.throw(error)
            else:
                between_steps()
                need = job.send(answer)
    except StopIteration as finished:
        result: _Result = finished.value
        return result


def _answer(networks: Networks, need: Need) -> object:
    if isinstance(need, Decode):
        return decode(need.data, need.long_side)
    if isinstance(need, Encode):
        return encode_jpeg(need.pixels, need.quality)
    return networks.answer(need)


@contextmanager
def _holding(semaphore: threading.BoundedSemaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise Busy
    try:
        yield
    finally:
        semaphore.release()
