"""Reading a photo or a frame of a Threed table with one set's cards, in either home."""

import threading
from typing import Final

import numpy as np
from cachetools import LRUCache

from threesomes.rules.messages import _
from threesomes.vision.photo import CROP_QUALITY, Photo, PhotoError
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.images import grown, straightened
from threesomes.vision.threed.reading import read_table
from threesomes.vision.threed.table import Corners, TableReading
from threesomes.webapp.games.threed.artsets import finished, pictures
from threesomes.webapp.photos import jobs

_CROP_SIZE: Final = (80, 112)
_CROP_MARGIN: Final = 0.04
_TEMPLATE_SIDE: Final = 300
"""A picture need be opened no larger than this to be matched."""

_prepared: Final[LRUCache[tuple[str, ...], ArtSet]] = LRUCache(8)
_lock: Final = threading.Lock()


def reading(data: bytes, set_id: str) -> jobs.Job[tuple[Photo, TableReading]]:
    """A job that gives a file's picture and the table in it. It, or this call, raises `PhotoError` with what to do."""
    if (found := finished.find(set_id)) is None:
        raise PhotoError(_("A photo can be read only with an art set. Choose one, or enter the grid by hand."))
    # The pictures' ids tell a set from one that was deleted, and restored under the same id.
    key = (set_id, *finished.store().picture_ids(set_id))
    with _lock:
        known = _prepared.get(key)
    jpegs = [] if known else list(finished.store().jpegs(set_id).values())

    def job() -> jobs.Job[tuple[Photo, TableReading]]:
        art = known or (yield from _prepare(found, jpegs))
        with _lock:
            _prepared[key] = art
        photo = yield from jobs.decoded(data)
        return photo, (yield from read_table(photo.pixels, art))

    return job()


def crop(photo: Photo, corners: Corners) -> jobs.Job[bytes]:
    """A small upright JPEG of a card or a place."""
    around = grown(np.array(corners) * photo.pixels.shape[1::-1], _CROP_MARGIN, _CROP_MARGIN)
    return (yield from jobs.encoded(straightened(photo.pixels, around, *_CROP_SIZE), CROP_QUALITY))


def _prepare(art_set: finished.SetChoice, jpegs: list[bytes]) -> jobs.Job[ArtSet]:
    if art_set.id == finished.BUILT_IN:
        return ArtSet.built_in()
    opened = yield from pictures.opened(jpegs, _TEMPLATE_SIDE)
    return ArtSet.learnt(opened) if art_set.kind == "learnt" else ArtSet.printed(opened)
