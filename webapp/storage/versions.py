"""Stamps: short texts that change whenever a game or a session does. One query gives those of all waiting phones."""

from collections.abc import Collection
from typing import Final

from sqlalchemy import bindparam, func, select, union_all

from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.sessions import Session
from threesomes.webapp.storage.tables import games, sessions

_KEPT: Final = (games.c.deleted_at.is_(None), sessions.c.deleted_at.is_(None))
_STAMPS: Final = union_all(
    select(games.c.id, games.c.version, sessions.c.version)
    .join_from(games, sessions)
    .where(games.c.id.in_(bindparam("games", expanding=True)), *_KEPT),
    select(sessions.c.id, func.sum(games.c.version), sessions.c.version)
    .join_from(sessions, games)
    .where(sessions.c.id.in_(bindparam("sessions", expanding=True)), *_KEPT)
    .group_by(sessions.c.id),
)


def game_stamp(session: Session, game_version: int) -> str:
    """Changes when the game does, or when another game of its session is started."""
    return f"{game_version}.{session.version}"


def stamps(database: Database, game_ids: Collection[str], session_ids: Collection[str]) -> dict[str, str]:
    """`game_stamp` or `Session.stamp` by id. Whatever has been deleted is left out."""
    with database.reading() as connection:
        rows = connection.execute(_STAMPS, {"games": list(game_ids), "sessions": list(session_ids)}).all()
    return {id: f"{version}.{session_version}" for id, version, session_version in rows}
