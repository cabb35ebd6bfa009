"""Tells storage who is asking, and tells pages what they may offer. `storage.access` has the rules."""

import threading
from contextlib import suppress
from typing import Final

from cachetools import LRUCache
from flask import Flask, g
from sqlalchemy.exc import SQLAlchemyError

from threesomes.webapp.http.errors import refuse
from threesomes.webapp.http.identity import browser_id, known_browser_id
from threesomes.webapp.storage import browser_store, session_store
from threesomes.webapp.storage.errors import NotAllowedError, NotFoundError
from threesomes.webapp.storage.sessions import Rights

_BROWSERS_REMEMBERED: Final = 10_000


def install(app: Flask) -> None:
    app.extensions["browser_id"] = browser_id
    app.register_error_handler(NotAllowedError, lambda error: refuse(error, 403))
    app.add_template_global(rights)
    app.add_template_global(may_carry_on)
    app.add_template_global(lambda session_id: rights(session_id).may_manage, "may_delete")
    seen: LRUCache[str, bool] = LRUCache(_BROWSERS_REMEMBERED)
    lock = threading.Lock()

    @app.before_request
    def note_cookie() -> None:
        browser = known_browser_id()
        with lock:
            if browser is None or seen.get(browser):
                return
        # If the database is in trouble, the request that needs it will say so.
        with suppress(SQLAlchemyError):
            browser_store().note_cookie(browser)
            with lock:
                seen[browser] = True


def rights(session_id: str) -> Rights:
    """Looked up once for a page."""
    known: dict[str, Rights] = g.setdefault("rights", {})
    if session_id not in known:
        known[session_id] = session_store().rights(session_id, browser_id())
    return known[session_id]


def may_carry_on(session_id: str) -> bool:
    """Whether this browser can add a game to a session."""
    try:
        return rights(session_store().get(session_id).id).may_change
    except NotFoundError:
        return False


def script_or_browser() -> str:
    """The caller of an API route that would make it an owner. One that sent no cookie owns nothing until it does."""
    if known_browser_id() is None:
        browser_store().note_script(browser_id())
    return browser_id()
