"""Sessions: an evening's games, and the browsers that have joined them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Final

from sqlalchemy import ColumnElement, Executable, Row, bindparam, delete, func, select, true, update
from sqlalchemy.exc import DBAPIError

from threesomes.webapp.storage import results
from threesomes.webapp.storage.art_set_lists import delete_unheld_art_sets
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.games import AnyGame, GameStore, NotFoundError, change_session, checked_id
from threesomes.webapp.storage.members import add_member
from threesomes.webapp.storage.tables import games, members, sessions

# Built once: every poll of every phone runs one of these.
_WITH_GAMES: Final = (
    select(sessions, games.c.id.label("game_id"), games.c.version.label("game_version"), games.c.changed_at)
    .join_from(sessions, games)
    .order_by(sessions.c.id, games.c.place)
)
_HELD: Final = games.alias()
_BY_ID: Final = _WITH_GAMES.where(sessions.c.id == bindparam("wanted"))
_BY_IDS: Final = _WITH_GAMES.where(sessions.c.id.in_(bindparam("wanted", expanding=True)))
_BY_WATCH_ID: Final = _WITH_GAMES.where(sessions.c.watch_id == bindparam("wanted"))
_BY_GAME: Final = _WITH_GAMES.where(
    sessions.c.id == select(_HELD.c.session_id).where(_HELD.c.id == bindparam("wanted")).scalar_subquery()
)
_MEMBER: Final = select(members).where(
    members.c.browser == bindparam("browser"), members.c.session_id == bindparam("session")
)
_LAST_PLAYED: Final = select(func.max(games.c.changed_at)).where(games.c.session_id == sessions.c.id).scalar_subquery()
_GAME_COUNT: Final = select(func.count()).where(games.c.session_id == sessions.c.id).scalar_subquery()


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


class SessionStore:
    """A session of release 1.0 has no stored results. They are made the first time that it is fetched or listed."""

    def __init__(self, database: Database, replay: Callable[[str], AnyGame] | None = None) -> None:
        self._database = database
        self._replay = replay or GameStore(database).get

    def get(self, session_id: str) -> Session:
        return self._one(_BY_ID, session_id, "session")

    def of_game(self, game_id: str) -> Session:
        return self._one(_BY_GAME, game_id, "game")

    def watched(self, watch_id: str) -> Session:
        return self._one(_BY_WATCH_ID, watch_id, "session")

    def of_browser(self, browser: str, count: int, skip: int = 0) -> list[Session]:
        """The sessions that a browser has started or joined, the last played first."""
        ids = [listing.id for listing in self.listed_for(browser, count, skip)]
        found = self._all(_BY_IDS, ids) if ids else []
        return sorted(found, key=lambda session: ids.index(session.id))

    def listed_for(self, browser: str, count: int | None = None, skip: int = 0) -> list[Listing]:
        """As `of_browser`, at a cost that does not grow with the number of games."""
        joined = select(members.c.session_id).where(members.c.browser == browser)
        return self._listed(sessions.c.id.in_(joined), count, skip)

    def listed_in(self, group_id: str, count: int | None = None, skip: int = 0) -> list[Listing]:
        return self._listed(sessions.c.group_id == group_id, count, skip)

    def list_all(self) -> list[Listing]:
        return self._listed(true(), None, 0)

    def count_for(self, browser: str) -> int:
        with self._database.reading() as connection:
            return connection.execute(select(func.count()).where(members.c.browser == browser)).scalar_one()

    def join(self, session_id: str, browser: str, game_id: str | None = None) -> None:
        """List a session for a browser, and remember the game that it has open."""
        member = self._member(session_id, browser)
        if member is not None and game_id in (None, member.last_game):
            return
        # A full disk must not hide the scores from a new phone: it joins on a later visit.
        with suppress(DBAPIError), self._database.writing() as connection:
            add_member(self._database, connection, session_id, browser, last_game=game_id)

    def last_game(self, session: Session, browser: str) -> str:
        """The game that a browser last had open in a session, or else the newest."""
        member = self._member(session.id, browser)
        return member.last_game if member is not None and member.last_game in session.games else session.newest

    def may_delete(self, session_id: str, browser: str) -> bool:
        """Whether the browser started the session; or, where nobody is known to have, whether it is a member."""
        query = select(members.c.browser, members.c.started).where(members.c.session_id == session_id)
        with self._database.reading() as connection:
            started = {member.browser: member.started for member in connection.execute(query)}
        return browser in started and (started[browser] or not any(started.values()))

    def rename(self, session_id: str, name: str | None) -> None:
        with self._database.writing() as connection:
            change_session(connection, session_id, name=name)

    def delete(self, session_id: str) -> None:
        """Delete a session and its games for good."""
        with self._database.writing() as connection:
            if not connection.execute(
                delete(sessions).where(sessions.c.id == checked_id(session_id, "session"))
            ).rowcount:
                raise NotFoundError("session")
            delete_unheld_art_sets(connection)

    def _member(self, session_id: str, browser: str) -> Row[Any] | None:
        with self._database.reading() as connection:
            return connection.execute(_MEMBER, {"browser": browser, "session": session_id}).first()

    def _one(self, query: Executable, wanted: str, thing: str) -> Session:
        found = self._all(query, checked_id(wanted, thing))
        if not found:
            raise NotFoundError(thing)
        return found[0]

    def _all(self, query: Executable, wanted: object) -> list[Session]:
        with self._database.reading() as connection:
            rows = connection.execute(query, {"wanted": wanted}).all()
        self._make_results({row.id for row in rows if not row.has_results})
        return [_session(list(held)) for _, held in groupby(rows, lambda row: row.id)]

    def _listed(self, wanted: ColumnElement[bool], count: int | None, skip: int) -> list[Listing]:
        query = select(sessions, _GAME_COUNT.label("game_count")).where(wanted)
        query = query.order_by(_LAST_PLAYED.desc(), sessions.c.id).limit(count).offset(skip)
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        self._make_results(row.id for row in rows if not row.has_results)
        return [Listing(row.id, row.name, row.group_id, row.game_count) for row in rows]

    def _make_results(self, session_ids: Iterable[str]) -> None:
        for session_id in session_ids:
            in_session = select(games.c.id, games.c.version).where(games.c.session_id == session_id)
            with self._database.reading() as connection:
                game_ids = connection.scalars(in_session).all()
            # With the disk full, or a game just deleted, this is left for the next visit.
            with suppress(DBAPIError, NotFoundError):
                made = {(game.id, game.version): results.rows_of(game) for game in map(self._replay, game_ids)}
                with self._database.writing() as connection:
                    connection.execute(update(sessions).where(sessions.c.id == session_id).values(has_results=True))
                    for game_id, version in connection.execute(in_session.with_for_update()).all():
                        # A game that has changed since its replay saved its own result.
                        if rows := made.get((game_id, version)):
                            results.save_rows(connection, game_id, rows)


def _session(rows: Sequence[Row[Any]]) -> Session:
    first = rows[0]
    versions = {row.game_id: row.game_version for row in rows}
    changed_at = max(row.changed_at for row in rows)
    return Session(first.id, first.version, versions, changed_at, first.name, first.watch_id, first.group_id)
