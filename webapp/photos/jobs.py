"""Work on photos, as views ask for it: the steps that jobs are made of, and `run`. See `needs.py` for the rules."""

from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar

from flask import Flask, current_app, request

from threesomes.rules.messages import _
from threesomes.vision.photo import CROP_QUALITY, SHOWN_QUALITY, SHOWN_SIDE, Photo, PhotoError, Pixels
from threesomes.vision.reading import Reading, SeenCard
from threesomes.vision.recogniser import Recogniser
from threesomes.webapp.http.home import HERE
from threesomes.webapp.photos.needs import Decode as Decode
from threesomes.webapp.photos.needs import Encode as Encode
from threesomes.webapp.photos.needs import Job as Job
from threesomes.webapp.photos.needs import Need as Need
from threesomes.webapp.photos.needs import Runner

SAMPLE_CARDS: Final = ("3H", "4D", "5C", "5S", "6H", "8H", "9H")
_SAMPLE: Final = Path(__file__).parents[1] / "static" / "sample.jpg"
_LONG_SIDE: Final = 2000
_FEW_CARDS: Final = 7
_PLAIN_INDEX: Final = 12
"""The size of an index, in pixels, from which more detail adds nothing."""

_Result = TypeVar("_Result")


def install(app: Flask) -> None:
    if not HERE.in_browser:
        from threesomes.webapp.photos.server_runner import ServerRunner

        app.extensions["photos"] = ServerRunner(app, recogniser().networks)


def uploaded(name: str = "photo") -> bytes:
    """The file sent as `name`. A form with two photo buttons sends an empty part for the other."""
    for file in request.files.getlist(name):
        if (data := file.read()) or file.filename:
            return bytes(data)
    raise PhotoError(
        _('No photo came with that. Send one as the file "{name}", or enter the cards by hand.', name=name),
        code="no_photo",
    )


def run(job: Job[_Result], *, frame: bool = False) -> _Result:
    """Do a job, or raise `PhotoError` or `Busy`.

    A `frame` from a live camera gives way to photos and scores, and is refused sooner than kept waiting.
    """
    runner: Runner = current_app.extensions["photos"]
    return runner.run(job, frame=frame)


def run_at_once(job: Job[_Result]) -> _Result:
    """Do a job that is too small to be worth a turn."""
    runner: Runner = current_app.extensions["photos"]
    return runner.run_at_once(job)


def read(data: bytes, **hints: Any) -> Job[tuple[Photo, Reading]]:
    """A file's picture, and the cards in it. `hints` are those of `Recogniser.steps`.

    A few cards are mostly plain in a small picture, which a phone handles far more quickly.
    """
    if (count := hints.get("expect")) and count <= _FEW_CARDS:
        # The size at which the finder first looks, so that the picture need not be scaled again.
        photo = yield from decoded(data, recogniser().config.first_look)
        found = yield from reading(photo, **hints)
        plain = [seen for seen in found.cards if seen.sure and seen.size >= _PLAIN_INDEX * photo.scale]
        if photo.scale == 1 or len(plain) == len(found.cards) == count:
            return photo, found
    photo = yield from decoded(data)
    return photo, (yield from reading(photo, **hints))


def reads_rightly() -> bool:
    """Whether the networks read a known photo as they should. Once they have, a check of health stays quick."""

    def job() -> Job[Reading]:
        return (yield from reading((yield from decoded(_SAMPLE.read_bytes()))))

    if not current_app.extensions.get("models_work"):
        cards = {str(seen.card) for seen in run_at_once(job()).cards}
        current_app.extensions["models_work"] = cards == set(SAMPLE_CARDS)
    return bool(current_app.extensions["models_work"])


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
    return (yield from encoded(photo.reduced(long_side), SHOWN_QUALITY))


def corner(photo: Photo, seen: SeenCard, *, mirrored: bool = False) -> Job[bytes]:
    """The card's clearest corner, turned upright, as a small JPEG."""
    return (yield from encoded(photo.index_pixels(seen, mirrored=mirrored), CROP_QUALITY))


@cache
def recogniser() -> Recogniser:
    """This process's recogniser. Its networks load at first use, since a fork would lose their threads."""
    return Recogniser()
