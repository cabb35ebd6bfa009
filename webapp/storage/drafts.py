"""Drafts: JSON data under a name, with a photo if it has one, kept for one browser and for a short while."""

import hashlib
import json
import time
from collections.abc import Callable
from functools import cache
from typing import Any, Final

from sqlalchemy import Connection, Executable, and_, bindparam, delete, exists, or_, select, update

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.tables import drafts

DRAFT_SECONDS: Final = 24 * 3600
PHOTO_SECONDS: Final = 2 * 3600
MAX_DRAFTS_A_BROWSER: Final = 50
MAX_DRAFTS: Final = 5_000
MAX_DRAFT_BYTES: Final = 100_000
MAX_PHOTOS: Final = 2_000

# Built once: every turn runs these.
_NAMED: Final = and_(drafts.c.browser == bindparam("owner"), drafts.c.name == bindparam("digest"))
_DATA: Final = select(drafts.c.data).where(_NAMED, drafts.c.saved_at > bindparam("since"))
_LOCKED_DATA: Final = _DATA.with_for_update()
_PHOTO: Final = select(drafts.c.photo).where(_NAMED, drafts.c.photo_at > bindparam("since"))
_HAS_PHOTO: Final = select(_PHOTO.exists())
_UPDATE: Final = update(drafts).where(_NAMED)
_DELETE: Final = delete(drafts).where(_NAMED)
_OWN: Final = drafts.c.browser == bindparam("owner")
_OWN_SURPLUS: Final = select(drafts.c.name).where(_OWN).order_by(drafts.c.saved_at.desc()).offset(bindparam("kept"))


class DraftStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, browser: str, name: str, data: object, photo: bytes | None = None) -> None:
        """Without a `photo`, the draft keeps the one it had."""
        with self._database.writing() as connection:
            self._put(connection, browser, name, data, photo)

    def change(self, browser: str, name: str, make: Callable[[Any], tuple[object, list[str]]]) -> None:
        """In one transaction, give `make` a draft's data. It gives the new data or None, and other names to discard."""
        with self._database.writing() as connection:
            text = connection.scalar(_LOCKED_DATA, _named(browser, name, DRAFT_SECONDS))
            data, discarded = make(None if text is None else json.loads(text))
            if data is None:
                discarded.append(name)
            else:
                self._put(connection, browser, name, data, None)
            if discarded:
                connection.execute(_DELETE, [_named(browser, other) for other in discarded])

    def _put(self, connection: Connection, browser: str, name: str, data: object, photo: bytes | None) -> None:
        now, text = time.time(), json.dumps(data)
        if len(text) > MAX_DRAFT_BYTES:
            raise IllegalError(_("That is too much to keep. Shorten it."))
        values: dict[str, object] = {"data": text, "saved_at": now}
        if photo is not None:
            values |= {"photo": photo, "photo_at": now}
        if connection.execute(_UPDATE, _named(browser, name) | values).rowcount:
            return
        upsert = self._database.insert(drafts).values(browser=browser, name=_digest(name), **values)
        connection.execute(upsert.on_conflict_do_update(index_elements=["browser", "name"], set_=values))
        if surplus := connection.scalars(_OWN_SURPLUS, {"owner": browser, "kept": MAX_DRAFTS_A_BROWSER}).all():
            connection.execute(_DELETE, [{"owner": browser, "digest": digest} for digest in surplus])
        # A stranger can be any number of browsers.
        if (first_surplus := connection.scalar(_first_beyond("saved_at", MAX_DRAFTS))) is not None:
            connection.execute(delete(drafts).where(drafts.c.saved_at <= first_surplus))

    def get(self, browser: str, name: str) -> Any:
        """The data kept under a name, or None."""
        with self._database.reading() as connection:
            data = connection.scalar(_DATA, _named(browser, name, DRAFT_SECONDS))
        return None if data is None else json.loads(data)

    def photo(self, browser: str, name: str) -> bytes | None:
        with self._database.reading() as connection:
            found: bytes | None = connection.scalar(_PHOTO, _named(browser, name, PHOTO_SECONDS))
        return found

    def has_photo(self, browser: str, name: str) -> bool:
        """Asks without fetching it."""
        with self._database.reading() as connection:
            return bool(connection.scalar(_HAS_PHOTO, _named(browser, name, PHOTO_SECONDS)))

    def discard(self, browser: str, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute(_DELETE, _named(browser, name))

    def sweep(self, ahead: float = 0) -> None:
        """Delete every browser's old drafts and photos, and the oldest photos beyond `MAX_PHOTOS`.

        Those go too that would be old within `ahead` seconds.
        """
        now = time.time() + ahead
        with self._database.reading() as connection:
            first_surplus = connection.scalar(_first_beyond("photo_at", MAX_PHOTOS))
            old_photo = drafts.c.photo_at <= max(now - PHOTO_SECONDS, first_surplus or 0)
            old_draft = drafts.c.saved_at <= now - DRAFT_SECONDS
            if not connection.scalar(select(exists().where(or_(old_photo, old_draft)))):
                return
        with self._database.writing() as connection:
            connection.execute(delete(drafts).where(old_draft))
            connection.execute(update(drafts).where(old_photo).values(photo=None, photo_at=None))


@cache
def _first_beyond(column: str, kept: int) -> Executable:
    """The time in that column of the newest row that is not among the newest `kept`."""
    moment = drafts.c[column]
    return select(moment).where(moment.is_not(None)).order_by(moment.desc()).offset(kept).limit(1)


def _named(browser: str, name: str, within_seconds: float | None = None) -> dict[str, object]:
    """The parameters that find one draft."""
    named: dict[str, object] = {"owner": browser, "digest": _digest(name)}
    return named if within_seconds is None else named | {"since": time.time() - within_seconds}


def _digest(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()
