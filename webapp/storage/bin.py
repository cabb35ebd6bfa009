"""The bin. A deleted game, session or group keeps its rows and its id for 30 days, and can be brought back."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Final, Literal

from sqlalchemy import ColumnElement, Connection, Row, Table, and_, delete, exists, func, select, update

from threesomes.webapp.storage import access, deletions, results
from threesomes.webapp.storage.art_set_lists import delete_unheld_art_sets
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.deletions import Deletion
from threesomes.webapp.storage.errors import NotFoundError, Thing
from threesomes.webapp.storage.games import change_session, check_room
from threesomes.webapp.storage.identities import checked_id
from threesomes.webapp.storage.tables import BIN_SECONDS, games, groups, sessions
from threesomes.webapp.storage.tables import deletions as deletion_rows
from threesomes.webapp.storage.tables import merges as merge_rows
from threesomes.webapp.storage.tables import results as result_rows

MOST_LISTED: Final = 200

_GAMES_AT_ONCE: Final = 100


@dataclass(frozen=True, slots=True)
class Binned:
    type: Literal["game", "session", "group"]
    id: str
    deleted_at: float
    name: str | None = None
    game_ids: tuple[str, ...] = ()
    """The games that would come back."""
    set_aside: bool = False
    """It is another version of a game, and would take the place of the one that counts."""


class Bin:
    """Restoring what is not in the bin does nothing, so a second tap is harmless."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def delete_game(self, game_id: str) -> None:
        """Its session goes too if that is left empty."""
        with self._database.writing() as connection:
            game = _row(connection, games, game_id, "game")
            if game.deleted_at is not None:
                raise NotFoundError("game")
            self._delete_games(connection, game.session_id, games.c.id == game_id)

    def delete_session(self, session_id: str) -> None:
        with self._database.writing() as connection:
            if _row(connection, sessions, session_id, "session").deleted_at is not None:
                raise NotFoundError("session")
            self._delete_games(connection, session_id, games.c.session_id == session_id)

    def delete_group(self, group_id: str) -> None:
        """Its sessions stay with the browsers that list them."""
        with self._database.writing() as connection:
            group = _row(connection, groups, group_id, "group")
            if group.deleted_at is not None:
                raise NotFoundError("group")
            connection.execute(update(groups).where(groups.c.id == group_id).values(deleted_at=time.time()))
            holders = deletions.holders_for_group(connection, group_id)
            deletions.remember(self._database, connection, holders, {group.uid: Deletion(group.restores + 1, True)})

    def restore_game(self, game_id: str) -> None:
        with self._database.writing() as connection:
            game = _row(connection, games, game_id, "game")
            access.check_owner(connection, game.session_id)
            change_session(connection, game.session_id, deleted_at=None)
            if game.set_aside:
                _choose_version(connection, game)
            _restore_games(connection, game.session_id, games.c.id == game_id)

    def restore_session(self, session_id: str) -> None:
        """With the games that were deleted with it."""
        with self._database.writing() as connection:
            session = _row(connection, sessions, session_id, "session")
            access.check_owner(connection, session_id)
            if session.deleted_at is not None:
                change_session(connection, session_id, deleted_at=None)
                _restore_games(connection, session_id, games.c.deleted_at == session.deleted_at)

    def restore_group(self, group_id: str) -> None:
        with self._database.writing() as connection:
            if _row(connection, groups, group_id, "group").deleted_at is not None:
                restored = update(groups).where(groups.c.id == group_id)
                connection.execute(restored.values(deleted_at=None, restores=groups.c.restores + 1))

    def of_browser(self, browser: str) -> list[Binned]:
        """What a browser can bring back, the last deleted first."""
        since = time.time() - BIN_SECONDS
        in_session = sessions.c.name, sessions.c.deleted_at.label("session_deleted_at")
        own_games = select(*games.c["id", "session_id", "deleted_at", "set_aside"], *in_session).join(sessions)
        own_games = own_games.where(games.c.deleted_at > since, _own_sessions(browser)).order_by(games.c.place)
        own_groups = select(groups).where(groups.c.deleted_at > since, groups.c.id.in_(access.groups_of(browser)))
        with self._database.reading() as connection:
            game_rows = connection.execute(own_games).all()
            found = {
                row.id: Binned("group", row.id, row.deleted_at, row.name) for row in connection.execute(own_groups)
            }
        for row in game_rows:
            if row.deleted_at == row.session_deleted_at and not row.set_aside:
                others = found[row.session_id].game_ids if row.session_id in found else ()
                found[row.session_id] = Binned("session", row.session_id, row.deleted_at, row.name, (*others, row.id))
            else:
                found[row.id] = Binned("game", row.id, row.deleted_at, None, (row.id,), row.set_aside)
        return sorted(found.values(), key=lambda binned: -binned.deleted_at)[:MOST_LISTED]

    def holds_any(self, browser: str) -> bool:
        own_game = select(games.c.id).join(sessions).where(games.c.deleted_at.is_not(None), _own_sessions(browser))
        own_group = select(groups.c.id).where(
            groups.c.deleted_at.is_not(None), groups.c.id.in_(access.groups_of(browser))
        )
        with self._database.reading() as connection:
            return bool(connection.scalar(select(own_game.exists() | own_group.exists())))

    def empty(self, browser: str) -> None:
        own = select(sessions.c.id).where(_own_sessions(browser))
        self._purge(games.c.session_id.in_(own), groups.c.id.in_(access.groups_of(browser)))

    def remove(self, binned_id: str) -> None:
        """Remove one game, session or group from the bin for good."""
        binned_sessions = select(sessions.c.id).where(sessions.c.id == binned_id, sessions.c.deleted_at.is_not(None))
        its_games = (games.c.id == checked_id(binned_id, "bin")) | games.c.session_id.in_(binned_sessions)
        with self._database.reading() as connection:
            if session_id := connection.scalar(select(games.c.session_id).where(its_games)):
                access.check_owner(connection, session_id)
        if not self._purge(its_games, groups.c.id == binned_id):
            raise NotFoundError("bin")

    def sweep(self) -> None:
        """Remove whatever has had its 30 days."""
        due = time.time() - BIN_SECONDS
        self._purge(games.c.deleted_at <= due, groups.c.deleted_at <= due)

    def _delete_games(self, connection: Connection, session_id: str, wanted: ColumnElement[bool]) -> None:
        access.check_owner(connection, session_id)
        change_session(connection, session_id)
        now, live = time.time(), and_(games.c.session_id == session_id, games.c.deleted_at.is_(None))
        rows = connection.execute(select(games.c.uid, games.c.restores).where(live, wanted))
        news = {row.uid: Deletion(row.restores + 1, True) for row in rows}
        deletions.remember(self._database, connection, deletions.holders_for_session(connection, session_id), news)
        # Its key is free again, so that a rematch which was deleted can be started anew.
        connection.execute(update(games).where(live, wanted).values(deleted_at=now, key=None))
        if not connection.scalar(select(exists().where(live))):
            change_session(connection, session_id, deleted_at=now)
        results.refile(connection, [session_id])

    def _purge(self, which_games: ColumnElement[bool], which_groups: ColumnElement[bool]) -> bool:
        """Remove those of these that are in the bin, a few at a time so that no table waits. False if none is."""
        with self._database.reading() as connection:
            game_ids = connection.scalars(select(games.c.id).where(which_games, games.c.deleted_at.is_not(None))).all()
            binned_groups = select(groups.c.id).where(which_groups, groups.c.deleted_at.is_not(None))
            group_ids = connection.scalars(binned_groups).all()
        for start in self._database.in_turns(range(0, len(game_ids), _GAMES_AT_ONCE)):
            with self._database.writing() as connection:
                _purge_games(connection, game_ids[start : start + _GAMES_AT_ONCE])
        for group_id in group_ids:
            with self._database.writing() as connection:
                purge_group(connection, group_id)
        return bool(game_ids or group_ids)


def purge_group(connection: Connection, group_id: str) -> None:
    connection.execute(update(sessions).where(sessions.c.group_id == group_id).values(group_id=None))
    connection.execute(update(result_rows).where(result_rows.c.group_id == group_id).values(group_id=None))
    connection.execute(delete(groups).where(groups.c.id == group_id))
    _forget(connection, [group_id])


def purge_sessions(connection: Connection, wanted: ColumnElement[bool]) -> None:
    session_ids = connection.scalars(select(sessions.c.id).where(wanted)).all()
    connection.execute(delete(sessions).where(sessions.c.id.in_(session_ids)))
    _forget(connection, session_ids)
    delete_unheld_art_sets(connection)


def _purge_games(connection: Connection, game_ids: Collection[str]) -> None:
    binned = and_(games.c.id.in_(game_ids), games.c.deleted_at.is_not(None))
    session_ids = set(connection.scalars(select(games.c.session_id).where(binned)))
    connection.execute(delete(games).where(binned))
    is_empty = ~exists().where(games.c.session_id == sessions.c.id)
    purge_sessions(connection, and_(sessions.c.id.in_(session_ids), is_empty))


def _forget(connection: Connection, holders: Collection[str]) -> None:
    for table in (deletion_rows, merge_rows):
        connection.execute(delete(table).where(table.c.holder.in_(holders)))


def _restore_games(connection: Connection, session_id: str, wanted: ColumnElement[bool]) -> None:
    deleted = and_(games.c.session_id == session_id, games.c.deleted_at.is_not(None), ~games.c.set_aside)
    connection.execute(update(games).where(deleted, wanted).values(deleted_at=None, restores=games.c.restores + 1))
    check_room(connection, session_id)
    results.refile(connection, [session_id])


def _choose_version(connection: Connection, chosen: Row[Any]) -> None:
    """Set the version that counts aside, so that the chosen one can be restored in its place."""
    versions = and_(games.c.session_id == chosen.session_id, games.c.uid == chosen.uid)
    counts = select(func.max(games.c.restores), func.max(games.c.choices)).where(versions)
    restores, choices = connection.execute(counts).one()
    others = update(games).where(versions, ~games.c.set_aside)
    connection.execute(others.values(set_aside=True, deleted_at=time.time(), key=None))
    chosen_one = update(games).where(games.c.id == chosen.id)
    connection.execute(chosen_one.values(set_aside=False, restores=restores, choices=choices + 1))


def _own_sessions(browser: str) -> ColumnElement[bool]:
    return and_(access.reached_by(browser), access.managed_by(browser))


def _row(connection: Connection, table: Table, row_id: str, thing: Thing) -> Row[Any]:
    """A game, session or group, in the bin or not."""
    row = connection.execute(select(table).where(table.c.id == checked_id(row_id, thing))).first()
    if row is None or (row.deleted_at is not None and row.deleted_at <= time.time() - BIN_SECONDS):
        raise NotFoundError(thing)
    return row
