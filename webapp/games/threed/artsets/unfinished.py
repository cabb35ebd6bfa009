"""The set that a browser is still making, one of each kind. It is in the database, so a reload loses nothing."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Final

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _, ngettext
from threesomes.rules.threed.art import PICTURES
from threesomes.vision.photo import Pixels
from threesomes.vision.threed.learning import same_picture
from threesomes.webapp.games.threed.artsets import finished, pictures
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage.art_sets import Kind, Pictures, WholeSet
from threesomes.webapp.storage.games import new_id

_COMPARED_SIDE: Final = 300


@dataclass(frozen=True)
class Added:
    """What became of some new pictures."""

    new: int
    repeated: int
    surplus: int


class UnfinishedSet:
    """A change to a picture that is no longer here does nothing, so a form sent twice counts once."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        # The id follows from the browser, so two tabs cannot start two sets. The finished set gets a random one.
        self._id = hashlib.sha256(f"{browser_id()}/{kind}".encode()).hexdigest()[:32]

    def picture_ids(self) -> list[str]:
        return finished.store().picture_ids(self._id)

    def jpegs(self) -> dict[str, bytes]:
        """By their ids, in order."""
        return finished.store().jpegs(self._id)

    def add(self, found: Sequence[Pixels]) -> Added:
        """Put those that are new after the ones here, up to nine."""
        jpegs = jobs.run(_new_ones(found, self.jpegs().values()))
        with self._changing() as stored:
            count = len(stored.ids())
            fitting = jpegs[: len(PICTURES) - count]
            stored.add(fitting, first_place=count)
        return Added(len(fitting), len(found) - len(jpegs), len(jpegs) - len(fitting))

    def replace(self, picture_id: str, picture: Pixels) -> None:
        """Raises `IllegalError` if the set has that picture in another place."""
        others = [jpeg for other_id, jpeg in self.jpegs().items() if other_id != picture_id]
        if not (jpegs := jobs.run(_new_ones([picture], others))):
            raise IllegalError(_("The set has that already. Nothing was replaced."))
        with self._changing() as stored:
            stored.replace(picture_id, jpegs[0])

    def turn(self, picture_ids: Sequence[str]) -> None:
        """Turn pictures that are upside down."""
        turned = {one: jobs.run(pictures.turned(jpeg)) for one, jpeg in self.jpegs().items() if one in picture_ids}
        with self._changing() as stored:
            for picture_id, jpeg in turned.items():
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
        finished.store().remove(self._id, browser_id())

    def finish(self, name: object) -> str:
        """Keep the set under a name, and return its id."""
        name, set_id = finished.clean_name(name), new_id()
        with self._changing() as stored:
            jpegs = list(stored.jpegs().values())
            if missing := len(PICTURES) - len(jpegs):
                raise IllegalError(
                    ngettext("Add {count} more picture first.", "Add {count} more pictures first.", missing)
                )
            stored.become(WholeSet(set_id, name, self.kind, jpegs), browser_id())
        return set_id

    def _changing(self) -> AbstractContextManager[Pictures]:
        return finished.store().making(self._id, browser_id(), self.kind)


def _new_ones(found: Sequence[Pixels], known_jpegs: Iterable[bytes]) -> jobs.Job[list[bytes]]:
    """The stored form of each picture that is neither known nor a repeat."""
    known, jpegs = (yield from pictures.opened(known_jpegs, _COMPARED_SIDE)), []
    for picture in found:
        if not any(same_picture(picture, other) for other in known):
            known.append(picture)
            jpegs.append((yield from pictures.stored(picture)))
    return jpegs
