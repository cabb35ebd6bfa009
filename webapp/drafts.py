"""Half-entered input, with its photo if it has one, kept for one browser and for a short while."""

import hashlib
import json
import time
from contextlib import suppress
from typing import Any, Final

from flask import Flask
from sqlalchemy import ColumnElement, and_, delete, exists, or_, select, update
from sqlalchemy.exc import SQLAlchemyError

from threesomes.webapp.identity import browser_id
from threesomes.webapp.storage import database
from threesomes.webapp.storage.tables import drafts

DRAFT_SECONDS: Final = 24 * 3600
PHOTO_SECONDS: Final = 2 * 3600
MAX_DRAFTS_A_BROWSER: Final = 50
MAX_PHOTOS: Final = 2_000

_SWEEP_SECONDS: Final = 60


def install(app: Flask) -> None:
    """Old drafts are cleared away by a passing request, at most once a minute."""
    due = 0.0

    @app.before_request
    def sweep_if_due() -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SWEEP_SECONDS
            # If the database is in trouble, the request that needs it will say so.
            with suppress(SQLAlchemyError):
                sweep()


def put(name: str, data: object, photo: bytes | None = None) -> None:
    """Keep JSON data under a name. Without a `photo`, the draft keeps the one it had."""
    now, browser = time.time(), browser_id()
    values: dict[str, object] = {"data": json.dumps(data), "saved_at": now}
    if photo is not None:
        values |= {"photo": photo, "photo_at": now}
    upsert = database().insert(drafts).values(browser=browser, name=_digest(name), **values)
    newest_first = select(drafts.c.name).where(drafts.c.browser == browser).order_by(drafts.c.saved_at.desc())
    with database().writing() as connection:
        connection.execute(upsert.on_conflict_do_update(index_elements=["browser", "name"], set_=values))
        if surplus := connection.scalars(newest_first.offset(MAX_DRAFTS_A_BROWSER)).all():
            connection.execute(delete(drafts).where(drafts.c.browser == browser, drafts.c.name.in_(surplus)))


def get(name: str) -> Any:
    """The data kept under a name, or None."""
    fresh = drafts.c.saved_at > time.time() - DRAFT_SECONDS
    with database().reading() as connection:
        data = connection.scalar(select(drafts.c.data).where(_named(name), fresh))
    return None if data is None else json.loads(data)


def photo(name: str) -> bytes | None:
    fresh = drafts.c.photo_at > time.time() - PHOTO_SECONDS
    with database().reading() as connection:
        found: bytes | None = connection.scalar(select(drafts.c.photo).where(_named(name), fresh))
    return found


def discard(name: str) -> None:
    with database().writing() as connection:
        connection.execute(delete(drafts).where(_named(name)))


def sweep() -> None:
    """Delete every browser's old drafts and photos, and the oldest photos beyond `MAX_PHOTOS`."""
    now = time.time()
    by_age = select(drafts.c.photo_at).where(drafts.c.photo_at.is_not(None)).order_by(drafts.c.photo_at.desc())
    with database().reading() as connection:
        first_surplus = connection.scalar(by_age.offset(MAX_PHOTOS).limit(1))
        old_photo = drafts.c.photo_at <= max(now - PHOTO_SECONDS, first_surplus or 0)
        old_draft = drafts.c.saved_at <= now - DRAFT_SECONDS
        if not connection.scalar(select(exists().where(or_(old_photo, old_draft)))):
            return
    with database().writing() as connection:
        connection.execute(delete(drafts).where(old_draft))
        connection.execute(update(drafts).where(old_photo).values(photo=None, photo_at=None))


def _named(name: str) -> ColumnElement[bool]:
    return and_(drafts.c.browser == browser_id(), drafts.c.name == _digest(name))


def _digest(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()
