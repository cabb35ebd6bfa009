"""This browser's drafts: what it has begun and not yet recorded, such as a photo's cards or a turn in hand."""

import time
from contextlib import suppress
from typing import Any, Final

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage import draft_store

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
    draft_store().put(browser_id(), name, data, photo)


def get(name: str) -> Any:
    """The data kept under a name, or None."""
    return draft_store().get(browser_id(), name)


def photo(name: str) -> bytes | None:
    return draft_store().photo(browser_id(), name)


def has_photo(name: str) -> bool:
    return draft_store().has_photo(browser_id(), name)


def discard(name: str) -> None:
    draft_store().discard(browser_id(), name)


def sweep() -> None:
    draft_store().sweep()
