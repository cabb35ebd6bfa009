"""Who may do what to a session. Every write to a game or a session passes one of the two checks here.

A session's owners are the browser that started it and its group's organisers. Only they delete or move it, and only
they can change it once it is closed. A session without owners, as a script makes, is open to whoever has its id.
"""

import time
from typing import Final

from flask import current_app, has_request_context
from sqlalchemy import ColumnElement, Connection, Select, and_, bindparam, exists, false, or_, select

from threesomes.rules.messages import _
from threesomes.webapp.storage.errors import NotAllowedError, NotFoundError
from threesomes.webapp.storage.identities import checked_id
from threesomes.webapp.storage.tables import browsers, games, members, organisers, results, sessions

OPEN_SECONDS: Final = 24 * 3600


def caller() -> str | None:
    """The browser that this request is from. None outside a request, where everything is allowed."""
    return str(current_app.extensions["browser_id"]()) if has_request_context() else None


def utc_offset() -> int:
    """The caller's time zone, in minutes east of UTC."""
    return int(current_app.extensions["utc_offset"]()) if has_request_context() else 0


def sessions_of(browser: str) -> Select[str]:
    """The ids of the sessions that a browser lists."""
    return select(members.c.session_id).where(members.c.browser == browser).correlate(None)


def groups_of(browser: str) -> Select[str]:
    """The ids of the groups that a browser organises."""
    return select(organisers.c.group_id).where(organisers.c.browser == browser).correlate(None)


def reached_by(browser: str) -> ColumnElement[bool]:
    """Picks from `sessions` those that a browser lists, and those of its groups."""
    return or_(sessions.c.id.in_(sessions_of(browser)), sessions.c.group_id.in_(groups_of(browser)))


def managed_by(browser: str | ColumnElement[str]) -> ColumnElement[bool]:
    """Picks from `sessions` those that a browser may delete and move."""
    return or_(_has_owner(members.c.browser == browser, organisers.c.browser == browser), ~has_owner())


def has_owner() -> ColumnElement[bool]:
    return _has_owner(_keeps_cookie(members.c.browser), _keeps_cookie(organisers.c.browser))


def is_closed() -> ColumnElement[bool]:
    """Picks from `sessions` those that only their owners can change."""
    a_day_ago: ColumnElement[float] = bindparam("a_day_ago", callable_=lambda: time.time() - OPEN_SECONDS, unique=True)
    in_play = exists().where(results.c.session_id == sessions.c.id, results.c.finished == false())
    changed = exists().where(games.c.session_id == sessions.c.id, games.c.changed_at > a_day_ago)
    is_idle = and_(sessions.c.opened_at <= a_day_ago, ~in_play.correlate(sessions), ~changed.correlate(sessions))
    return and_(or_(sessions.c.closed, is_idle), has_owner())


def may_merge_for(connection: Connection, group_id: str, browser: str) -> bool:
    """Whether a browser at one of a group's tables may say who is who in the whole group."""
    query = select(organisers.c.browser).where(organisers.c.group_id == group_id, _keeps_cookie(organisers.c.browser))
    found = connection.scalars(query).all()
    return not found or browser in found


def check_open(connection: Connection, session_id: str) -> None:
    """Raise unless the caller may change the session's games."""
    if _holds(connection, session_id, is_closed()) and not _is_managed(connection, session_id):
        message = _("This session is closed, so nothing was changed. Ask whoever started it to reopen it.")
        raise NotAllowedError(message, "closed")


def check_owner(connection: Connection, session_id: str) -> None:
    """Raise unless the caller may delete, restore, move, close and reopen the session."""
    if _holds(connection, session_id, has_owner()) and not _is_managed(connection, session_id):
        message = _("Only whoever started this session, or an organiser of its group, can do that. Ask them.")
        raise NotAllowedError(message, "not_owner")


def _is_managed(connection: Connection, session_id: str) -> bool:
    browser = caller()
    return browser is None or _holds(connection, session_id, managed_by(browser))


def _holds(connection: Connection, session_id: str, condition: ColumnElement[bool]) -> bool:
    row = connection.execute(select(sessions.c.id, condition).where(sessions.c.id == checked_id(session_id, "session")))
    if (found := row.first()) is None:
        raise NotFoundError("session")
    return bool(found[1])


def _has_owner(starter: ColumnElement[bool], organiser: ColumnElement[bool]) -> ColumnElement[bool]:
    return or_(
        exists().where(members.c.session_id == sessions.c.id, members.c.started, starter).correlate(sessions),
        exists().where(organisers.c.group_id == sessions.c.group_id, organiser).correlate(sessions),
    )


def _keeps_cookie(browser: ColumnElement[str]) -> ColumnElement[bool]:
    return ~exists().where(browsers.c.id == browser, ~browsers.c.keeps_cookie).correlate_except(browsers)
