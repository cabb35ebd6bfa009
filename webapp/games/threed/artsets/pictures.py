"""A set's pictures as pixels, and as the JPEGs that are stored. Whatever decodes or encodes is a step of a job."""

from collections.abc import Iterable
from functools import cache
from typing import Final

import numpy as np

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.vision.photo import Photo, PhotoError, encode_jpeg, shrink
from threesomes.vision.threed import learning
from threesomes.vision.threed.artset import PICTURE_ASPECT, PRINT_HEIGHT, cropped
from threesomes.vision.threed.images import UNIT_SQUARE, Image, panels
from threesomes.webapp.games.threed.artsets import finished
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage.art_sets import Kind

_STORED_QUALITY, _SHOWN_QUALITY = 88, 80
_SMALLEST_TO_PRINT: Final = 240
_MOST_ELONGATED: Final = 4


def jpeg(set_id: str, number: int) -> bytes:
    """Picture 0 to 8 of a set that exists. Only a server can draw the built-in one."""
    return _built_in(number) if set_id == finished.BUILT_IN else finished.jpeg(set_id, number)


def opened(jpegs: Iterable[bytes], long_side: int = 2000) -> jobs.Job[list[Image]]:
    pictures = []
    for each in jpegs:
        pictures.append((yield from jobs.decoded(each, long_side)).pixels)
    return pictures


def stored(picture: Image) -> jobs.Job[bytes]:
    """The stored form of a picture: its pixels, and nothing of the photo's metadata."""
    return (yield from jobs.encoded(np.ascontiguousarray(picture), _STORED_QUALITY))


def shown(picture: bytes, long_side: int, panel: int | None = None) -> jobs.Job[bytes]:
    """A small JPEG of a stored picture, or of its panel 1, 2 or 3."""
    (whole,) = yield from opened([picture], long_side * (3 if panel else 1))
    part = np.ascontiguousarray(panels(whole)[panel - 1]) if panel else whole
    return (yield from jobs.encoded(shrink(part, long_side), _SHOWN_QUALITY))


def turned(picture: bytes) -> jobs.Job[bytes]:
    (upside_down,) = yield from opened([picture])
    return (yield from stored(upside_down[::-1, ::-1]))


def redrawn(picture: bytes, kind: Kind) -> jobs.Job[bytes]:
    """A picture from an exported file, at the size and shape that its kind has here."""
    (pixels,) = yield from opened([picture])
    whole = UNIT_SQUARE * pixels.shape[1::-1]
    return (yield from stored(cropped(pixels, PRINT_HEIGHT) if kind == "printed" else learning.cut_out(pixels, whole)))


def printable(photo: Photo) -> Image:
    """The phone shrinks a photo before sending it, so a panorama is told by its shape and not by its pixels."""
    if min(photo.width / PICTURE_ASPECT, photo.height) >= _SMALLEST_TO_PRINT:
        return cropped(photo.pixels, PRINT_HEIGHT)
    if max(photo.width, photo.height) > _MOST_ELONGATED * min(photo.width, photo.height):
        raise PhotoError(_("That picture is too long and thin for three cards. Crop it first."))
    size = {"width": photo.width, "height": photo.height}
    raise PhotoError(
        _("That picture is only {width} by {height} pixels, too small to print. Choose a larger one.", **size)
    )


def marked(photo: bytes, shares: list[float]) -> jobs.Job[Image]:
    """The picture within four corners, each given as its share of the way across and then down."""
    (pixels,) = yield from opened([photo])
    if (upright := learning.as_outline(np.reshape(shares, (4, 2)) * pixels.shape[1::-1])) is None:
        raise IllegalError(
            _("Those corners do not make the shape of three cards side by side. Put one on each corner.")
        )
    return learning.cut_out(pixels, upright)


@cache
def _built_in(number: int) -> bytes:
    from threesomes.vision.threed.drawing import gallery

    return encode_jpeg(gallery.picture(number, PRINT_HEIGHT), 95)
