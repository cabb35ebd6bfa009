"""Sessions: an evening's games, and the browsers that have joined them."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, Executable, Row, bindparam, func, select, true
from sqlalchemy.exc import DBAPIError

from threesomes.webapp.storage import access, copies, merges
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.errors import NotFoundError, Thing
from threesomes.webapp.storage.games import GameStore, change_session
from threesomes.webapp.storage.identities import checked_id
from threesomes.webapp.storage.members import add_member
from threesomes.webapp.storage.tables import games, groups, members, sessions

# Built once: every poll of every phone runs one of these.
_GROUP_ID: Final = (
    select(groups.c.id).where(groups.c.id == sessions.c.group_id, groups.c.deleted_at.is_(None)).scalar_subquery()
)
_WITH_GAMES: Final = (
    select(*sessions.c["id", "version", "name", "watch_id"], _GROUP_ID.label("group_id"))
    .add_columns(games.c.id.label("game_id"), games.c.version.label("game_version"), games.c.changed_at)
    .join_from(sessions, games)
    .where(games.c.deleted_at.is_(None))
    .order_by(sessions.c.id, games.c.place)
)
_HELD: Final = games.alias()
_BY_ID: Final = _WITH_GAMES.where(sessions.c.id == bindparam("wanted"))
_BY_WATCH_ID: Final = _WITH_GAMES.where(sessions.c.watch_id == bindparam("wanted"))
_BY_GAME: Final = _WITH_GAMES.where(
    sessions.c.id
    == select(_HELD.c.session_id)
    .where(_HELD.c.id == bindparam("wanted"), _HELD.c.deleted_at.is_(None))
    .scalar_subquery()
)
_MEMBER: Final = select(members).where(
    members.c.browser == bindparam("browser"), members.c.session_id == bindparam("session")
)
_RIGHTS: Final = (
    select(access.has_owner(), access.is_closed(), access.managed_by(bindparam("browser")))
    .select_from(sessions)
    .where(sessions.c.id == bindparam("session"))
)
_ITS_GAMES: Final = (games.c.session_id == sessions.c.id, games.c.deleted_at.is_(None))
_LAST_PLAYED: Final = select(func.max(games.c.changed_at)).where(*_ITS_GAMES).scalar_subquery()
_GAME_COUNT: Final = select(func.count()).where(*_ITS_GAMES).scalar_subquery()


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    version: int
    """Counts the games added and deleted, and changes of name or group."""
    games: dict[str, int]
    """Each game's version by its id, oldest game first."""
    changed_at: float
    name: str | None = None
    watch_id: str = ""
    group_id: str | None = None

    @property
    def newest(self) -> str:
        return next(reversed(self.games))

    @property
    def stamp(self) -> str:
        """Changes whenever the session or any of its games does."""
        return f"{sum(self.games.values())}.{self.version}"


@dataclass(frozen=True, slots=True)
class Listing:
    """A session as a list needs it, which is without its games."""

    id: str
    name: str | None
    group_id: str | None
    game_count: int
    changed_at: float


class Rights(NamedTuple):
    """Where one browser stands with a session."""

    has_owner: bool
    is_closed: bool
    may_manage: bool
    """It may delete, move, close and reopen the session."""

    @property
    def may_change(self) -> bool:
        return self.may_manage or not self.is_closed


class SessionStore:
    """Sessions in the bin are not found."""

    def __init__(self, database: Database, game_store: GameStore) -> None:
        self._database, self._game_store = database, game_store

    def get(self, session_id: str) -> Session:
        return self._one(_BY_ID, session_id, "session")

    def of_game(self, game_id: str) -> Session:
        return self._one(_BY_GAME, game_id, "game")

    def watched(self, watch_id: str) -> Session:
        return self._one(_BY_WATCH_ID, watch_id, "session")

    def listed_for(self, browser: str, count: int | None = None, skip: int = 0) -> list[Listing]:
        """The sessions that a browser has started or joined, the last played first."""
        return self._listed(sessions.c.id.in_(access.sessions_of(browser)), count, skip)

    def listed_in(self, group_id: str, count: int | None = None, skip: int = 0) -> list[Listing]:
        return self._listed(sessions.c.group_id == group_id, count, skip)

    def list_all(self) -> list[Listing]:
        return self._listed(true(), None, 0)

    def count_for(self, browser: str) -> int:
        listed = sessions.c.id.in_(access.sessions_of(browser)), sessions.c.deleted_at.is_(None)
        with self._database.reading() as connection:
            return connection.execute(select(func.count()).where(*listed)).scalar_one()

    def join(self, session_id: str, browser: str, game_id: str | None = None) -> None:
        """List a session for a browser, and remember the game that it has open. See `copies` if it has a copy."""
        member = self._member(session_id, browser)
        if member is not None and game_id in (None, member.last_game):
            return
        # A full disk must not hide the scores from a new phone: it joins on a later visit.
        with suppress(DBAPIError):
            with self._database.writing() as connection:
                rivals = copies.Rivals() if member else copies.of_session(connection, session_id, browser)
                if not rivals.older:
                    add_member(self._database, connection, session_id, browser, last_game=game_id)
            if rivals.newer and not rivals.older:
                copies.fold(self._database, self._game_store, browser)

    def last_game(self, session: Session, browser: str) -> str:
        """The game that a browser last had open in a session, or else the newest."""
        member = self._member(session.id, browser)
        return member.last_game if member is not None and member.last_game in session.games else session.newest

    def rights(self, session_id: str, browser: str) -> Rights:
        asked = {"session": checked_id(session_id, "session"), "browser": browser}
        with self._database.reading() as connection:
            row = connection.execute(_RIGHTS, asked).first()
        if row is None:
            raise NotFoundError("session")
        return Rights(*map(bool, row))

    def check_owner(self, session_id: str) -> None:
        """For a page to ask before it begins what only an owner can finish."""
        with self._database.reading() as connection:
            access.check_owner(connection, session_id)

    def rename(self, session_id: str, name: str | None) -> None:
        with self._database.writing() as connection:
            access.check_open(connection, session_id)
            change_session(connection, session_id, name=name, renames=sessions.c.renames + 1)

    def set_closed(self, session_id: str, closed: bool) -> None:
        """Close a session now, or open it for another day."""
        with self._database.writing() as connection:
            access.check_owner(connection, session_id)
            change_session(connection, session_id, closed=closed, opened_at=time.time())

    def merge(self, session: Session, persons: Mapping[str, str | None]) -> None:
        """Say whom these spellings stand for in this session."""
        with self._database.writing() as connection:
            access.check_open(connection, session.id)
            change_session(connection, session.id)
            merges.decide(connection, session.id, persons)

    def _member(self, session_id: str, browser: str) -> Row[Any] | None:
        with self._database.reading() as connection:
            return connection.execute(_MEMBER, {"browser": browser, "session": session_id}).first()

    def _one(self, query: Executable, wanted: str, thing: Thing) -> Session:
        with self._database.reading() as connection:
            rows = connection.execute(query, {"wanted": checked_id(wanted, thing)}).all()
        if not rows:
            raise NotFoundError(thing)
        first, versions = rows[0], {row.game_id: row.game_version for row in rows}
        changed_at = max(row.changed_at for row in rows)
        return Session(first.id, first.version, versions, changed_at, first.name, first.watch_id, first.group_id)

    def _listed(self, wanted: ColumnElement[bool], count: int | None, skip: int) -> list[Listing]:
        query = select(sessions.c.id, sessions.c.name, _GROUP_ID, _GAME_COUNT, _LAST_PLAYED)
        query = query.where(wanted, sessions.c.deleted_at.is_(None)).order_by(_LAST_PLAYED.desc(), sessions.c.id)
        with self._database.reading() as connection:
            return [Listing(*row) for row in connection.execute(query.limit(count).offset(skip))]
