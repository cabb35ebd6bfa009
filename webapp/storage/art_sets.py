"""Threed's art sets: nine JPEGs under a name. A set without a name is still being made."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Final, Literal

from sqlalchemy import Connection, Select, delete, exists, func, insert, select, update

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.webapp.storage import access
from threesomes.webapp.storage.art_set_lists import NO_BROWSER, listed_by, unlist_art_set
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.games import ID_PATTERN, new_id
from threesomes.webapp.storage.tables import art_pictures, art_set_lists, art_sets

Kind = Literal["learnt", "printed"]
"""A learnt set's pictures are photos of its cards. A printed set's are bare, and get their marks when printed."""

MAX_SETS_A_BROWSER: Final = 20
MAX_SETS: Final = 2_000
UNFINISHED_SECONDS: Final = 7 * 24 * 3600


@dataclass(frozen=True)
class StoredSet:
    id: str
    name: str
    kind: Kind
    browser: str | None = None


@dataclass(frozen=True)
class WholeSet:
    """A set on its way in from a file."""

    id: str
    name: str
    kind: Kind
    jpegs: Sequence[bytes]


class ArtSetStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_browser(self, browser: str) -> list[StoredSet]:
        """The newest first."""
        own = _finished(browser).where(listed_by(browser)).order_by(art_sets.c.changed_at.desc())
        with self._database.reading() as connection:
            return [StoredSet(*row) for row in connection.execute(own)]

    def find(self, set_id: str) -> StoredSet | None:
        if not ID_PATTERN.fullmatch(set_id):
            return None
        with self._database.reading() as connection:
            row = connection.execute(_finished(access.caller()).where(art_sets.c.id == set_id)).first()
        return StoredSet(*row) if row else None

    def picture_ids(self, set_id: str) -> list[str]:
        with self._database.reading() as connection:
            return Pictures(connection, set_id).ids()

    def jpegs(self, set_id: str) -> dict[str, bytes]:
        with self._database.reading() as connection:
            return Pictures(connection, set_id).jpegs()

    def jpeg(self, set_id: str, place: int) -> bytes | None:
        query = select(art_pictures.c.jpeg).where(art_pictures.c.set_id == set_id, art_pictures.c.place == place)
        with self._database.reading() as connection:
            found: bytes | None = connection.scalar(query)
        return found

    def rename(self, set_id: str, name: str) -> None:
        """Its maker renames it for everybody. Any other browser that has it, for itself alone."""
        browser = access.caller()
        made = update(art_sets).where(art_sets.c.id == set_id, art_sets.c.browser == browser)
        copied = update(art_set_lists).where(art_set_lists.c.set_id == set_id, art_set_lists.c.browser == browser)
        with self._database.writing() as connection:
            connection.execute(made.values(name=name))
            connection.execute(copied.values(name=name))

    def remove(self, set_id: str, browser: str) -> None:
        """The set itself goes once nobody else has it."""
        with self._database.writing() as connection:
            unlist_art_set(connection, set_id, browser)

    @contextmanager
    def making(self, set_id: str, browser: str, kind: Kind) -> Iterator["Pictures"]:
        """A transaction in which this unfinished set exists and is locked. Abandoned ones are cleared on the way."""
        now = time.time()
        touch = update(art_sets).where(art_sets.c.id == set_id).values(changed_at=now)
        abandoned = delete(art_sets).where(art_sets.c.name.is_(None), art_sets.c.changed_at < now - UNFINISHED_SECONDS)
        with self._database.writing() as connection:
            started = connection.execute(touch).rowcount
            connection.execute(abandoned)
            if not started:
                create_set(connection, set_id, browser, kind, None)
            yield Pictures(connection, set_id)


class Pictures:
    """One set's pictures, inside a transaction."""

    def __init__(self, connection: Connection, set_id: str) -> None:
        self._connection, self._set_id = connection, set_id
        self._here = art_pictures.c.set_id == set_id

    def ids(self) -> list[str]:
        query = select(art_pictures.c.id).where(self._here).order_by(art_pictures.c.place)
        return list(self._connection.scalars(query))

    def jpegs(self) -> dict[str, bytes]:
        """By their ids, in order."""
        query = select(*art_pictures.c["id", "jpeg"]).where(self._here).order_by(art_pictures.c.place)
        return {row.id: row.jpeg for row in self._connection.execute(query)}

    def add(self, jpegs: Sequence[bytes], first_place: int) -> None:
        for place, jpeg in enumerate(jpegs, first_place):
            row = {"id": new_id(), "set_id": self._set_id, "place": place, "jpeg": jpeg}
            self._connection.execute(insert(art_pictures).values(row))

    def replace(self, picture_id: str, jpeg: bytes) -> None:
        picture = update(art_pictures).where(self._here, art_pictures.c.id == picture_id)
        self._connection.execute(picture.values(id=new_id(), jpeg=jpeg))

    def keep_only(self, ids: Sequence[str]) -> None:
        """These pictures, in this order."""
        self._connection.execute(delete(art_pictures).where(self._here, art_pictures.c.id.not_in(ids)))
        for place, picture_id in enumerate(ids):
            self._connection.execute(update(art_pictures).where(art_pictures.c.id == picture_id).values(place=place))

    def become(self, finished: WholeSet, browser: str) -> None:
        """Give way to the finished set."""
        self._connection.execute(delete(art_sets).where(art_sets.c.id == self._set_id))
        store_set(self._connection, finished, browser)


def _finished(browser: str | None) -> Select[Any, Any, Any, Any]:
    """The fields of `StoredSet`, each set under the name that this browser has for it."""
    listed = art_set_lists.c.set_id == art_sets.c.id, art_set_lists.c.browser == browser
    name = func.coalesce(select(art_set_lists.c.name).where(*listed).scalar_subquery(), art_sets.c.name)
    return select(art_sets.c.id, name, art_sets.c.kind, art_sets.c.browser).where(art_sets.c.name.is_not(None))


def store_set(connection: Connection, whole: WholeSet, browser: str) -> None:
    """Keep a set for a browser, unless one of that id is here already."""
    if not connection.scalar(select(exists().where(art_sets.c.id == whole.id))):
        create_set(connection, whole.id, browser, whole.kind, whole.name)
        Pictures(connection, whole.id).add(whole.jpegs, first_place=0)


def create_set(connection: Connection, set_id: str, browser: str, kind: Kind, name: str | None) -> None:
    """A set with no pictures yet, if there is room for it."""
    count = select(func.count()).select_from(art_sets)
    made = connection.execute(count.where(art_sets.c.browser == browser)).scalar_one()
    if browser != NO_BROWSER and made >= MAX_SETS_A_BROWSER:
        raise IllegalError(_("A phone can keep {most} art sets. Delete one to make room.", most=MAX_SETS_A_BROWSER))
    if connection.execute(count).scalar_one() >= MAX_SETS:
        raise IllegalError(_("This server has no room for another art set. Delete one, or use the built-in set."))
    row = {"id": set_id, "browser": browser, "kind": kind, "name": name, "changed_at": time.time()}
    connection.execute(insert(art_sets).values(row))
