"""An album: a reduced photo and the crop of each card's corner, in one zip, so that they are kept and lost together."""

import io
import zipfile
from collections.abc import Mapping
from typing import Final

from threesomes.vision.photo import CROP_QUALITY, Photo
from threesomes.vision.reading import Reading
from threesomes.webapp.photos import jobs

WHOLE_PHOTO: Final = "photo"


def album(photo: Photo, reading: Reading) -> jobs.Job[bytes]:
    """A step for `jobs.run`. A crop is named by its card's place in the reading, the unread ones last."""
    jpegs = {WHOLE_PHOTO: (yield from jobs.shown(photo))}
    for number, seen in enumerate(reading.cards):
        jpegs[str(number)] = yield from jobs.corner(photo, seen, mirrored=reading.mirrored)
    for number, unread in enumerate(reading.unread, len(reading.cards)):
        if unread.corners:
            jpegs[str(number)] = yield from jobs.encoded(
                photo.card_pixels(unread, mirrored=reading.mirrored), CROP_QUALITY
            )
    return pack(jpegs)


def pack(jpegs: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, jpeg in jpegs.items():
            archive.writestr(name, jpeg)
    return packed.getvalue()


def picture_in(packed: bytes, name: str) -> bytes | None:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return archive.read(name) if name in archive.namelist() else None
