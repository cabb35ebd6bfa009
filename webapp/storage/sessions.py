"""Sessions: an evening's games, and the browsers that have joined them."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, exists, func, select

from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.games import NotFoundError, checked_id
from threesomes.webapp.storage.tables import games, members, sessions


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
        return self._one(sessions.c.id == checked_id(session_id, "session"), "session")

    def of_game(self, game_id: str) -> Session:
        wanted = games.alias()
        holder = select(wanted.c.session_id).where(wanted.c.id == checked_id(game_id, "game")).scalar_subquery()
        return self._one(sessions.c.id == holder, "game")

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
        found = self._all(sessions.c.id.in_(ids)) if ids else []
        return sorted(found, key=lambda session: ids.index(session.id))

    def join(self, session_id: str, browser: str) -> None:
        with self._database.reading() as connection:
            member = exists().where(members.c.browser == browser, members.c.session_id == session_id)
            if connection.scalar(select(member)):
                return
        with self._database.writing() as connection:
            joining = self._database.insert(members).values(browser=browser, session_id=session_id)
            connection.execute(joining.on_conflict_do_nothing())

    def delete(self, session_id: str) -> None:
        """Delete a session and its games for good."""
        with self._database.writing() as connection:
            if not connection.execute(
                delete(sessions).where(sessions.c.id == checked_id(session_id, "session"))
            ).rowcount:
                raise NotFoundError("session")

    def _one(self, condition: ColumnElement[bool], thing: str) -> Session:
        found = self._all(condition)
        if not found:
            raise NotFoundError(thing)
        return found[0]

    def _all(self, condition: ColumnElement[bool]) -> list[Session]:
        query = select(sessions.c.id, sessions.c.version, games.c.id, games.c.version, games.c.changed_at)
        with self._database.reading() as connection:
            rows = connection.execute(query.join_from(sessions, games).where(condition).order_by(games.c.place)).all()
        held: dict[tuple[str, int], dict[str, int]] = {}
        changed: dict[str, float] = {}
        for session_id, version, game_id, game_version, changed_at in rows:
            held.setdefault((session_id, version), {})[game_id] = game_version
            changed[session_id] = max(changed.get(session_id, 0), changed_at)
        return [
            Session(session_id, version, held[session_id, version], changed[session_id]) for session_id, version in held
        ]
