"""Reading a photo or a frame of a Threed table within a request, in either home."""

from typing import Final, NamedTuple

import numpy as np

from threesomes.rules.messages import _
from threesomes.vision.photo import Photo, PhotoError
from threesomes.vision.threed.table import Corners, SeenPlace, TableReading
from threesomes.webapp.games.threed.artsets import shelf
from threesomes.webapp.photos import jobs

_CROP_SIZE: Final = (80, 112)
_CROP_MARGIN: Final = 0.04
_CROP_QUALITY: Final = 75


class ArtSource(NamedTuple):
    """All that a job needs to know of a set."""

    set_id: str


def read_table(data: bytes, set_id: str, *, frame: bool = False) -> tuple[Photo, TableReading]:
    """A file's picture, and the table in it. Raises `PhotoError` with what to do, or `jobs.Busy`."""
    source = art_source(set_id)

    def job() -> jobs.Job[tuple[Photo, TableReading]]:
        photo = yield from jobs.decoded(data)
        return photo, (yield from table_in(photo, source))

    return jobs.run(job(), frame=frame)


def art_source(set_id: str) -> ArtSource:
    """Reads the database, so call it before the job. Raises `PhotoError` if there is no such set."""
    if not shelf.exists(set_id):
        raise PhotoError(_("A photo can be read only with an art set. Choose one, or enter the grid by hand."))
    return ArtSource(set_id)


def table_in(photo: Photo, source: ArtSource) -> jobs.Job[TableReading]:
    from threesomes.webapp.games.threed.artsets import artwork

    yield from ()
    places = artwork.read_grid(source.set_id, photo).places
    return TableReading(tuple(SeenPlace(one.card, one.sure, one.alternatives, corners=one.corners) for one in places))


def crop(photo: Photo, corners: Corners) -> jobs.Job[bytes]:
    """A small upright JPEG of a card or a place."""
    from threesomes.vision.threed.images import grown, straightened

    around = grown(np.array(corners) * photo.pixels.shape[1::-1], _CROP_MARGIN, _CROP_MARGIN)
    return (yield from jobs.encoded(straightened(photo.pixels, around, *_CROP_SIZE), _CROP_QUALITY))
