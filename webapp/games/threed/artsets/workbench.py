"""The set that a browser is still making, one of each kind. It is in the database, so a reload loses nothing."""

import hashlib
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from threesomes.rules.errors import IllegalError
from threesomes.rules.threed.art import PICTURES
from threesomes.rules.words import plural
from threesomes.vision.photo import Pixels, decode_own
from threesomes.webapp.games.threed.artsets import shelf
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage.art_sets import Kind, Pictures, WholeSet
from threesomes.webapp.storage.games import new_id


@dataclass(frozen=True)
class Added:
    """What became of some new pictures."""

    new: int
    repeated: int
    surplus: int


class Workbench:
    """A change to a picture that is no longer here does nothing, so a form sent twice counts once."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        # The id follows from the browser, so two tabs cannot start two sets. The finished set gets a random one.
        self._id = hashlib.sha256(f"{browser_id()}/{kind}".encode()).hexdigest()[:32]

    def picture_ids(self) -> list[str]:
        return shelf.store().picture_ids(self._id)

    def picture(self, picture_id: str) -> Pixels | None:
        jpeg = shelf.store().jpegs(self._id).get(picture_id)
        return None if jpeg is None else decode_own(jpeg)

    def add(self, pictures: Sequence[Pixels]) -> Added:
        """Put those that are new after the ones here, up to nine."""
        from threesomes.vision.threed.learning import same_picture
        from threesomes.webapp.games.threed.artsets.artwork import jpeg_of

        known, jpegs = [decode_own(jpeg) for jpeg in shelf.store().jpegs(self._id).values()], []
        for picture in pictures:
            if not any(same_picture(picture, other) for other in known):
                known.append(picture)
                jpegs.append(jpeg_of(picture))
        with self._changing() as stored:
            count = len(stored.ids())
            fitting = jpegs[: len(PICTURES) - count]
            stored.add(fitting, first_place=count)
        return Added(len(fitting), len(pictures) - len(jpegs), len(jpegs) - len(fitting))

    def replace(self, picture_id: str, picture: Pixels) -> None:
        """Raises `IllegalError` if the set has that picture in another place."""
        from threesomes.vision.threed.learning import same_picture
        from threesomes.webapp.games.threed.artsets.artwork import jpeg_of

        for number, (other_id, other) in enumerate(shelf.store().jpegs(self._id).items(), 1):
            if other_id != picture_id and same_picture(picture, decode_own(other)):
                raise IllegalError(f"The set has that already, as picture {number}. Nothing was replaced.")
        jpeg = jpeg_of(picture)
        with self._changing() as stored:
            stored.replace(picture_id, jpeg)

    def turn(self, picture_id: str) -> None:
        """Turn a picture that is upside down."""
        from threesomes.webapp.games.threed.artsets.artwork import jpeg_of

        if (picture := self.picture(picture_id)) is not None:
            jpeg = jpeg_of(picture[::-1, ::-1])
            with self._changing() as stored:
                stored.replace(picture_id, jpeg)

    def move(self, picture_id: str, place: int) -> None:
        with self._changing() as stored:
            if picture_id in (ids := stored.ids()):
                ids.remove(picture_id)
                ids.insert(place, picture_id)
                stored.keep_only(ids)

    def remove(self, picture_id: str) -> None:
        with self._changing() as stored:
            stored.keep_only([other for other in stored.ids() if other != picture_id])

    def clear(self) -> None:
        shelf.store().remove(self._id, browser_id())

    def finish(self, name: object) -> str:
        """Put the set on the shelf under a name, and return its id."""
        name, set_id = shelf.clean_name(name), new_id()
        with self._changing() as stored:
            jpegs = list(stored.jpegs().values())
            if missing := len(PICTURES) - len(jpegs):
                raise IllegalError(f"A set has nine pictures. Add {plural(missing, 'more picture')} first.")
            stored.become(WholeSet(set_id, name, self.kind, jpegs), browser_id())
        return set_id

    def _changing(self) -> AbstractContextManager[Pictures]:
        return shelf.store().making(self._id, browser_id(), self.kind)
