"""The finished sets. A browser lists only its own, but any phone that knows a set's id can use it."""

import base64
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Final, Literal, get_args

from sqlalchemy import Connection, delete, func, insert, select, update

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.threed.art import PICTURES
from threesomes.rules.values import clean_text, fields
from threesomes.vision.artgrid import faces, learning, reading
from threesomes.vision.artgrid.artset import ArtSet
from threesomes.vision.artgrid.images import UNIT_SQUARE, Image
from threesomes.vision.photo import Photo, PhotoError, decode, decode_own, encode_jpeg
from threesomes.webapp.pictures import photos
from threesomes.webapp.plumbing.identity import browser_id
from threesomes.webapp.storage import database
from threesomes.webapp.storage.games import ID_PATTERN, new_id
from threesomes.webapp.storage.tables import art_pictures, art_sets
from threesomes.webapp.views.threed.artsets import gallery

Kind = Literal["learnt", "printed"]
"""A learnt set's pictures are photos of its cards. A printed set's are bare, and get their marks when printed."""

BUILT_IN: Final = "built-in"
LONGEST_NAME: Final = 40
MAX_SETS_A_BROWSER: Final = 20
MAX_SETS: Final = 2_000


@dataclass(frozen=True)
class SetChoice:
    id: str
    name: str
    kind: Kind
    browser: str | None = None

    @property
    def mine(self) -> bool:
        return self.browser == browser_id()


_BUILT_IN: Final = SetChoice(BUILT_IN, "Built-in set", "printed")
_FINISHED: Final = select(*art_sets.c["id", "name", "kind", "browser"]).where(art_sets.c.name.is_not(None))


def choices(also: str | None = None) -> list[SetChoice]:
    """The built-in set, this browser's from the newest, and the set `also`, whoever made it."""
    own = _FINISHED.where(art_sets.c.browser == browser_id()).order_by(art_sets.c.changed_at.desc())
    with database().reading() as connection:
        listed = [_BUILT_IN, *(SetChoice(*row) for row in connection.execute(own))]
    other = find(also)
    return listed if other is None or other in listed else [*listed, other]


def find(set_id: str | None) -> SetChoice | None:
    if set_id == BUILT_IN:
        return _BUILT_IN
    if not set_id or not ID_PATTERN.fullmatch(set_id):
        return None
    with database().reading() as connection:
        row = connection.execute(_FINISHED.where(art_sets.c.id == set_id)).first()
    return SetChoice(*row) if row else None


def exists(set_id: str) -> bool:
    return find(set_id) is not None


def rename(set_id: str, name: object) -> None:
    with database().writing() as connection:
        connection.execute(update(art_sets).where(art_sets.c.id == set_id).values(name=clean_name(name)))


def remove(set_id: str) -> None:
    with database().writing() as connection:
        connection.execute(delete(art_sets).where(art_sets.c.id == set_id))


def clean_name(name: object) -> str:
    return clean_text(name, "The set's name", LONGEST_NAME)


def picture(set_id: str, number: int) -> Image:
    """Picture 0 to 8 of a set that exists."""
    if set_id == BUILT_IN:
        return decode_own(_built_in(number))
    query = select(art_pictures.c.jpeg).where(art_pictures.c.set_id == set_id, art_pictures.c.place == number)
    with database().reading() as connection:
        jpeg = connection.scalar(query)
    if jpeg is None:
        raise IllegalError("That art set has just been deleted. Choose another.")
    return decode_own(jpeg)


def pictures(set_id: str) -> list[Image]:
    return [picture(set_id, number) for number in range(len(PICTURES))]


def read_grid(set_id: str, photo: Photo) -> reading.GridReading:
    """The grid in a photo. The caller holds a photo slot. Raises `PhotoError` with what to do."""
    found = find(set_id)
    if found is None:
        raise PhotoError("A photo can be read only with an art set. Choose one, or enter the grid by hand.")
    with database().reading() as connection:
        edition = connection.scalar(select(func.min(art_pictures.c.id)).where(art_pictures.c.set_id == set_id))
    return reading.read_grid(photo, _prepared(set_id, found.kind, edition))


def export(set_id: str) -> dict[str, Any] | None:
    """A set as JSON for `restore`, or None if there is nothing to carry: it is the built-in one, or it is gone."""
    found = find(set_id)
    if found is None or set_id == BUILT_IN:
        return None
    query = select(art_pictures.c.jpeg).where(art_pictures.c.set_id == set_id).order_by(art_pictures.c.place)
    with database().reading() as connection:
        encoded = [base64.b64encode(jpeg).decode() for jpeg in connection.scalars(query)]
    return {"id": found.id, "name": found.name, "kind": found.kind, "pictures": encoded}


def restore(exported: object) -> str:
    """Keep an exported set for this browser, unless it is here already. It keeps its id, which its games name."""
    given = fields(exported, "An art set", ("id", "name", "kind", "pictures"))
    set_id, encoded = given.get("id"), given.get("pictures")
    kind = next((kind for kind in get_args(Kind) if kind == given.get("kind")), None)
    damaged = UnreadableError("The art set in that file is damaged. Export it again.")
    if not (isinstance(set_id, str) and ID_PATTERN.fullmatch(set_id) and kind):
        raise damaged
    if not isinstance(encoded, list) or len(encoded) != len(PICTURES):
        raise damaged
    name = clean_name(given.get("name"))
    if exists(set_id):
        return set_id
    with photos.slot():
        try:
            jpegs = [_redrawn(decode(base64.b64decode(text, validate=True)).pixels, kind) for text in encoded]
        except (ValueError, TypeError):
            raise damaged from None
    with database().writing() as connection:
        if connection.scalar(select(art_sets.c.id).where(art_sets.c.id == set_id)) is None:
            create(connection, set_id, kind, name)
            add_pictures(connection, set_id, jpegs, first_place=0)
    return set_id


def create(connection: Connection, set_id: str, kind: Kind, name: str | None) -> None:
    """A set of this browser's with no pictures yet, if there is room for it."""
    count = select(func.count()).select_from(art_sets)
    if connection.execute(count.where(art_sets.c.browser == browser_id())).scalar_one() >= MAX_SETS_A_BROWSER:
        raise IllegalError(f"A phone can keep {MAX_SETS_A_BROWSER} art sets. Delete one to make room.")
    if connection.execute(count).scalar_one() >= MAX_SETS:
        raise IllegalError("This server has no room for another art set. Delete one, or use the built-in set.")
    row = {"id": set_id, "browser": browser_id(), "kind": kind, "name": name, "changed_at": time.time()}
    connection.execute(insert(art_sets).values(row))


def add_pictures(connection: Connection, set_id: str, jpegs: Sequence[bytes], first_place: int) -> None:
    for place, jpeg in enumerate(jpegs, first_place):
        connection.execute(insert(art_pictures).values(id=new_id(), set_id=set_id, place=place, jpeg=jpeg))


def jpeg_of(picture: Image) -> bytes:
    """The stored form of a picture: its pixels, and nothing of the photo's metadata."""
    return encode_jpeg(picture, 88)


def _redrawn(pixels: Image, kind: Kind) -> bytes:
    """A picture from a file, at the size and shape that its kind has here."""
    if kind == "printed":
        return jpeg_of(faces.cropped(pixels, faces.PRINT_HEIGHT))
    return jpeg_of(learning.cut_out(pixels, UNIT_SQUARE * pixels.shape[1::-1]))


@cache
def _built_in(number: int) -> bytes:
    return encode_jpeg(gallery.picture(number, faces.PRINT_HEIGHT), 95)


@lru_cache(maxsize=8)
def _prepared(set_id: str, kind: Kind, _edition: str | None) -> ArtSet:
    """The edition tells a set from one that was deleted and restored under the same id."""
    return ArtSet(pictures(set_id)) if kind == "learnt" else ArtSet.printed(pictures(set_id))
