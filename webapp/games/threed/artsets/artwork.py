"""A set's pictures as pixels. This needs OpenCV, so import it only inside the function that has a picture in hand."""

from functools import cache, lru_cache
from typing import Final

import numpy as np

from threesomes.rules.errors import IllegalError
from threesomes.rules.threed.art import PICTURES, ArtCard
from threesomes.vision.photo import Photo, PhotoError, decode, decode_own, encode_jpeg
from threesomes.vision.threed import faces, learning, reading
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.images import UNIT_SQUARE, Image, panels
from threesomes.webapp.games.threed.artsets import gallery, shelf
from threesomes.webapp.storage.art_sets import Kind

_SMALLEST_TO_PRINT: Final = 240
_MOST_ELONGATED: Final = 4


def picture(set_id: str, number: int) -> Image:
    """Picture 0 to 8 of a set that exists."""
    return decode_own(_built_in(number) if set_id == shelf.BUILT_IN else shelf.jpeg(set_id, number))


def pictures(set_id: str) -> list[Image]:
    return [picture(set_id, number) for number in range(len(PICTURES))]


def card(set_id: str, art: ArtCard) -> Image:
    return panels(picture(set_id, PICTURES.index(art.picture)))[art.panel - 1]


def read_grid(set_id: str, photo: Photo) -> reading.GridReading:
    """The grid in a photo. The caller holds a photo slot. Raises `PhotoError` with what to do."""
    found = shelf.find(set_id)
    if found is None:
        raise PhotoError("A photo can be read only with an art set. Choose one, or enter the grid by hand.")
    return reading.read_grid(photo, _prepared(set_id, found.kind, *shelf.store().picture_ids(set_id)))


def jpeg_of(picture: Image) -> bytes:
    """The stored form of a picture: its pixels, and nothing of the photo's metadata."""
    return encode_jpeg(picture, 88)


def redrawn(data: bytes, kind: Kind) -> bytes:
    """A picture from an exported file, at the size and shape that its kind has here."""
    pixels = decode(data).pixels
    if kind == "printed":
        return jpeg_of(faces.cropped(pixels, faces.PRINT_HEIGHT))
    return jpeg_of(learning.cut_out(pixels, UNIT_SQUARE * pixels.shape[1::-1]))


def printable(photo: Photo) -> Image:
    """The phone shrinks a photo before sending it, so a panorama is told by its shape and not by its pixels."""
    too_small = min(photo.width / faces.PICTURE_ASPECT, photo.height) < _SMALLEST_TO_PRINT
    if too_small and max(photo.width, photo.height) > _MOST_ELONGATED * min(photo.width, photo.height):
        raise PhotoError("That picture is too long and thin for three cards. Crop it to the part that you want first.")
    if too_small:
        raise PhotoError(
            f"That picture is only {photo.width} by {photo.height} pixels, too small to print. Choose a larger one."
        )
    return faces.cropped(photo.pixels, faces.PRINT_HEIGHT)


def marked(pixels: Image, shares: list[float]) -> Image:
    """The picture within four corners, each given as its share of the way across and then down."""
    corners = (np.reshape(shares, (4, 2)) * pixels.shape[1::-1]).astype(np.float32)
    if (upright := learning.as_outline(corners)) is None:
        raise IllegalError("Those corners do not make the shape of three cards side by side. Put one on each corner.")
    return learning.cut_out(pixels, upright)


@cache
def _built_in(number: int) -> bytes:
    return encode_jpeg(gallery.picture(number, faces.PRINT_HEIGHT), 95)


@lru_cache(maxsize=8)
def _prepared(set_id: str, kind: Kind, *_picture_ids: str) -> ArtSet:
    """The pictures' ids tell a set from one that was deleted and restored under the same id."""
    return ArtSet(pictures(set_id)) if kind == "learnt" else ArtSet.printed(pictures(set_id))
