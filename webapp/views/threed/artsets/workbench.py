"""The set that a browser is still making, one of each kind. It is in the database, so a reload loses nothing."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

from sqlalchemy import Connection, delete, select, update

from threesomes.rules.errors import IllegalError
from threesomes.rules.threed.art import PICTURES
from threesomes.rules.words import plural
from threesomes.vision.artgrid.images import Image
from threesomes.vision.artgrid.learning import same_picture
from threesomes.vision.photo import decode_own
from threesomes.webapp.plumbing.identity import browser_id
from threesomes.webapp.storage import database
from threesomes.webapp.storage.games import new_id
from threesomes.webapp.storage.tables import art_pictures, art_sets
from threesomes.webapp.views.threed.artsets import shelf

UNFINISHED_SECONDS: Final = 7 * 24 * 3600


@dataclass(frozen=True)
class Added:
    """What became of some new pictures."""

    new: int
    repeated: int
    surplus: int


class Workbench:
    """A change to a picture that is no longer here does nothing, so a form sent twice counts once."""

    def __init__(self, kind: shelf.Kind) -> None:
        self.kind = kind
        # The id follows from the browser, so two tabs cannot start two sets. The finished set gets a random one.
        self._id = hashlib.sha256(f"{browser_id()}/{kind}".encode()).hexdigest()[:32]
        self._here = art_pictures.c.set_id == self._id

    def picture_ids(self) -> list[str]:
        with database().reading() as connection:
            return self._ids(connection)

    def picture(self, picture_id: str) -> Image | None:
        with database().reading() as connection:
            jpeg = self._jpegs(connection).get(picture_id)
        return None if jpeg is None else decode_own(jpeg)

    def add(self, pictures: Sequence[Image]) -> Added:
        """Put those that are new after the ones here, up to nine."""
        with database().reading() as connection:
            known = [decode_own(jpeg) for jpeg in self._jpegs(connection).values()]
        jpegs = []
        for picture in pictures:
            if not any(same_picture(picture, other) for other in known):
                known.append(picture)
                jpegs.append(shelf.jpeg_of(picture))
        with self._changing() as connection:
            count = len(self._ids(connection))
            fitting = jpegs[: len(PICTURES) - count]
            shelf.add_pictures(connection, self._id, fitting, first_place=count)
        return Added(len(fitting), len(pictures) - len(jpegs), len(jpegs) - len(fitting))

    def replace(self, picture_id: str, picture: Image) -> None:
        jpeg = shelf.jpeg_of(picture)
        with self._changing() as connection:
            if picture_id in self._ids(connection):
                connection.execute(
                    update(art_pictures).where(art_pictures.c.id == picture_id).values(id=new_id(), jpeg=jpeg)
                )

    def turn(self, picture_id: str) -> None:
        """Turn a picture that is upside down."""
        if (picture := self.picture(picture_id)) is not None:
            self.replace(picture_id, picture[::-1, ::-1])

    def move(self, picture_id: str, place: int) -> None:
        with self._changing() as connection:
            if picture_id in (ids := self._ids(connection)):
                ids.remove(picture_id)
                ids.insert(place, picture_id)
                self._arrange(connection, ids)

    def remove(self, picture_id: str) -> None:
        with self._changing() as connection:
            if picture_id in self._ids(connection):
                connection.execute(delete(art_pictures).where(art_pictures.c.id == picture_id))
                self._arrange(connection, self._ids(connection))

    def clear(self) -> None:
        shelf.remove(self._id)

    def finish(self, name: object) -> str:
        """Put the set on the shelf under a name, and return its id."""
        name, set_id = shelf.clean_name(name), new_id()
        with self._changing() as connection:
            jpegs = list(self._jpegs(connection).values())
            if missing := len(PICTURES) - len(jpegs):
                raise IllegalError(f"A set has nine pictures. Add {plural(missing, 'more picture')} first.")
            connection.execute(delete(art_sets).where(art_sets.c.id == self._id))
            shelf.create(connection, set_id, self.kind, name)
            shelf.add_pictures(connection, set_id, jpegs, first_place=0)
        return set_id

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """A transaction in which the set exists and is locked. Abandoned sets are cleared away on the way."""
        now = time.time()
        touch = update(art_sets).where(art_sets.c.id == self._id).values(changed_at=now)
        abandoned = delete(art_sets).where(art_sets.c.name.is_(None), art_sets.c.changed_at < now - UNFINISHED_SECONDS)
        with database().writing() as connection:
            started = connection.execute(touch).rowcount
            connection.execute(abandoned)
            if not started:
                shelf.create(connection, self._id, self.kind, None)
            yield connection

    def _ids(self, connection: Connection) -> list[str]:
        return list(connection.scalars(select(art_pictures.c.id).where(self._here).order_by(art_pictures.c.place)))

    def _jpegs(self, connection: Connection) -> dict[str, bytes]:
        query = select(*art_pictures.c["id", "jpeg"]).where(self._here).order_by(art_pictures.c.place)
        return {row.id: row.jpeg for row in connection.execute(query)}

    def _arrange(self, connection: Connection, ids: Sequence[str]) -> None:
        for place, picture_id in enumerate(ids):
            connection.execute(update(art_pictures).where(art_pictures.c.id == picture_id).values(place=place))
