"""Sessions: an evening's games, and the browsers that have joined them."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Final

from sqlalchemy import Executable, bindparam, delete, exists, func, select
from sqlalchemy.exc import DBAPIError

from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.games import NotFoundError, checked_id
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
_BY_GAME: Final = _WITH_GAMES.where(
    sessions.c.id == select(_HELD.c.session_id).where(_HELD.c.id == bindparam("wanted")).scalar_subquery()
)


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    version: int
    """Counts the games added and deleted."""
    games: dict[str, int]
    """Each game's version by its id, oldest game first."""
    changed_at: float

    @property
    def newest(self) -> str:
        return next(reversed(self.games))


class SessionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, session_id: str) -> Session:
        return self._one(_BY_ID, session_id, "session")

    def of_game(self, game_id: str) -> Session:
        return self._one(_BY_GAME, game_id, "game")

    def of_browser(self, browser: str, count: int, skip: int = 0) -> list[Session]:
        """The sessions that a browser has started or joined, the last played first."""
        query = (
            select(members.c.session_id)
            .join(games, games.c.session_id == members.c.session_id)
            .where(members.c.browser == browser)
            .group_by(members.c.session_id)
            .order_by(func.max(games.c.changed_at).desc(), members.c.session_id)
        )
        with self._database.reading() as connection:
            ids = connection.scalars(query.limit(count).offset(skip)).all()
        found = self._all(_BY_IDS, ids) if ids else []
        return sorted(found, key=lambda session: ids.index(session.id))

    def join(self, session_id: str, browser: str) -> None:
        with self._database.reading() as connection:
            member = exists().where(members.c.browser == browser, members.c.session_id == session_id)
            if connection.scalar(select(member)):
                return
        # A full disk must not hide the scores from a new phone: it joins on a later visit.
        with suppress(DBAPIError), self._database.writing() as connection:
            joining = self._database.insert(members).values(browser=browser, session_id=session_id)
            connection.execute(joining.on_conflict_do_nothing())

    def delete(self, session_id: str) -> None:
        """Delete a session and its games for good."""
        with self._database.writing() as connection:
            if not connection.execute(
                delete(sessions).where(sessions.c.id == checked_id(session_id, "session"))
            ).rowcount:
                raise NotFoundError("session")

    def _one(self, query: Executable, wanted: str, thing: str) -> Session:
        found = self._all(query, checked_id(wanted, thing))
        if not found:
            raise NotFoundError(thing)
        return found[0]

    def _all(self, query: Executable, wanted: object) -> list[Session]:
        with self._database.reading() as connection:
            rows = connection.execute(query, {"wanted": wanted}).all()
        found = []
        for (session_id, version), group in groupby(rows, lambda row: row[:2]):
            held = list(group)
            versions = {game.game_id: game.game_version for game in held}
            found.append(Session(session_id, version, versions, max(game.changed_at for game in held)))
        return found
