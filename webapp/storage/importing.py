"""Storing a merge: whole or not at all, and without keeping other tables waiting.

The new games' rows, which are nearly all of the work, are written a few at a time into a session that nobody can see.
One short transaction then moves them to where they belong, and makes the other changes.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Final

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from threesomes.rules.messages import _
from threesomes.webapp.storage import deletions, merges, results, tables
from threesomes.webapp.storage.bin import Bin
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.errors import StaleError
from threesomes.webapp.storage.games import Packed
from threesomes.webapp.storage.groups import add_organiser, check_group
from threesomes.webapp.storage.holdings import HeldGame, HeldSession
from threesomes.webapp.storage.identities import new_id
from threesomes.webapp.storage.merging import Merger
from threesomes.webapp.storage.tables import BIN_SECONDS, browsers, changes, games, groups, members, sessions

ROWS_AT_ONCE: Final = 4_000

_LONGEST_IMPORT_SECONDS: Final = 3600
# What a row takes in the database besides its text, with its indexes.
_BYTES_A_CHANGE: Final = 250
_BYTES_A_SEAT: Final = 700

_NewGame = tuple[HeldGame, Packed]


def store(database: Database, merger: Merger, finish: Callable[[Connection], None] = lambda connection: None) -> None:
    """Store what has been merged. `finish` adds to the last transaction.

    Raises `StaleError` if any of it was changed meanwhile.
    """
    held = (game for session in merger.holdings.sessions for game in session.games)
    new = [(game, game.incoming) for game in held if game.incoming and not game.stored]
    staging_id = new_id()
    try:
        _stage(database, staging_id, new)
        with database.writing() as connection:
            _count_import(database, connection, merger)
            _store_groups(database, connection, merger)
            _store_sessions(database, connection, merger, staging_id, len(new))
            finish(connection)
            if new:
                database.check_room(connection)
    except BaseException:
        # If this fails too, the bin's sweep clears it away.
        with suppress(SQLAlchemyError, LookupError):
            Bin(database).remove(staging_id)
        raise


def _stage(database: Database, staging_id: str, new: Sequence[_NewGame]) -> None:
    if not new:
        return
    # It is as if deleted long ago, so that the bin's sweep removes what a crash leaves behind.
    deleted_at = time.time() - BIN_SECONDS + _LONGEST_IMPORT_SECONDS
    with database.reading() as connection:
        database.check_room(connection, sum(_size(packed) for _game, packed in new))
    for number, batch in enumerate(database.in_turns(_batches(new))):
        staged = {"session_id": staging_id, "deleted_at": deleted_at}
        game_rows = [packed.row | game.columns() | staged | {"id": game.id} for game, packed in batch]
        change_rows = [row for game, packed in batch for row in packed.change_rows(game.id)]
        result_rows = [
            row | {"game_id": game.id, "local_time": row["started_at"] + 60 * game.utc_offset}
            for game, packed in batch
            for row in packed.result
        ]
        with database.writing() as connection:
            if number == 0:
                connection.execute(insert(sessions).values(id=staging_id, version=0, deleted_at=deleted_at))
            for table, rows in ((games, game_rows), (changes, change_rows), (tables.results, result_rows)):
                if rows:
                    connection.execute(insert(table), rows)


def _size(packed: Packed) -> int:
    texts = len(packed.row["setup"]) + sum(map(len, packed.log))
    return texts + _BYTES_A_CHANGE * len(packed.log) + _BYTES_A_SEAT * len(packed.result)


def _batches(new: Sequence[_NewGame]) -> Iterator[list[_NewGame]]:
    batch: list[_NewGame] = []
    rows = 0
    for game, packed in new:
        if rows >= ROWS_AT_ONCE:
            yield batch
            batch, rows = [], 0
        batch.append((game, packed))
        rows += 1 + len(packed.log) + len(packed.result)
    yield batch


def _count_import(database: Database, connection: Connection, merger: Merger) -> None:
    """Of two imports by one browser at the same moment, only one may be stored."""
    if (browser := merger.holdings.browser) is None:
        return
    connection.execute(database.insert(browsers).values(id=browser).on_conflict_do_nothing())
    unchanged = update(browsers).where(browsers.c.id == browser, browsers.c.imports == merger.holdings.imports)
    _check_fresh(connection.execute(unchanged.values(imports=browsers.c.imports + 1)).rowcount == 1)
    deletions.remember(database, connection, [browser], merger.new_deletions)


def _store_groups(database: Database, connection: Connection, merger: Merger) -> None:
    holdings = merger.holdings
    for group in holdings.groups:
        if not group.stored:
            connection.execute(insert(groups).values(id=group.id, standings_id=new_id(), **group.columns()))
            add_organiser(database, connection, group.id, str(holdings.browser))
        elif group.columns() != group.stored:
            connection.execute(update(groups).where(groups.c.id == group.id).values(group.columns()))
            if not group.is_live and (deletion := holdings.deletions.get(group.uid)):
                holders = deletions.holders_for_group(connection, group.id)
                deletions.remember(database, connection, holders, {group.uid: deletion})
        if group.has_new_merges:
            meanwhile = merges.held_by(connection, [group.id])[group.id]
            merges.replace(connection, group.id, merges.latest(group.merges, meanwhile))


def _store_sessions(database: Database, connection: Connection, merger: Merger, staging_id: str, staged: int) -> None:
    changed = [session for session in merger.holdings.sessions if _has_changed(session)]
    if rows := [{"id": session.id, "version": 1, **session.columns()} for session in changed if not session.stored]:
        connection.execute(insert(sessions), rows)
    for session in changed:
        if session.stored:
            _update_session(connection, session)
        if session.has_new_merges:
            merges.replace(connection, session.id, session.merges)
    _check_fresh(connection.scalar(select(func.count()).where(games.c.session_id == staging_id)) == staged)
    if rows := [
        {"game": game.id, "session_id": session.id, "deleted_at": game.deleted_at}
        for session in changed
        for game in session.games
        if not game.stored
    ]:
        connection.execute(update(games).where(games.c.id == bindparam("game")), rows)
    connection.execute(delete(sessions).where(sessions.c.id == staging_id))
    if (browser := merger.holdings.browser) and merger.to_list:
        rows = [{"browser": browser, "session_id": one.id, "started": not one.stored} for one in merger.to_list]
        connection.execute(database.insert(members).on_conflict_do_nothing(), rows)
    results.refile(connection, [session.id for session in changed])
    _pass_on_deletions(database, connection, merger, changed)
    _check_groups(connection, merger, changed)


def _has_changed(session: HeldSession) -> bool:
    return session.columns() != session.stored or session.has_new_merges or any(map(_is_changed, session.games))


def _is_changed(game: HeldGame) -> bool:
    return game.incoming is not None or game.columns() != game.stored


def _update_session(connection: Connection, session: HeldSession) -> None:
    unchanged = update(sessions).where(sessions.c.id == session.id, sessions.c.version == session.version)
    _check_fresh(connection.execute(unchanged.values(version=session.version + 1, **session.columns())).rowcount == 1)
    for game in session.games:
        if game.stored and _is_changed(game):
            row = (
                game.columns() | (game.incoming.row if game.incoming else {}) | ({} if game.is_live else {"key": None})
            )
            as_read = update(games).where(games.c.id == game.id, games.c.version == game.version)
            _check_fresh(connection.execute(as_read.values(row)).rowcount == 1)
        if game.stored and game.incoming:
            later = changes.c.game_id == game.id, changes.c.version > game.kept_changes
            connection.execute(delete(changes).where(*later))
            connection.execute(insert(changes), game.incoming.change_rows(game.id, game.kept_changes))
            results.save_rows(connection, game.id, game.incoming.result)


def _pass_on_deletions(database: Database, connection: Connection, merger: Merger, changed: list[HeldSession]) -> None:
    known = merger.holdings.deletions
    for session in changed:
        binned = (game.uid for game in session.games if not game.is_live and not game.set_aside)
        if news := {uid: known[uid] for uid in binned if uid in known}:
            deletions.remember(database, connection, deletions.holders_for_session(connection, session.id), news)


def _check_groups(connection: Connection, merger: Merger, changed: list[HeldSession]) -> None:
    newcomers = defaultdict(list)
    for session in changed:
        if not session.stored or session.stored["group_id"] != session.group_id:
            newcomers[session.group_id].append(session.id)
    for group in merger.holdings.groups:
        if group.is_live and group.id in newcomers:
            check_group(connection, group.id, newcomers[group.id])


def _check_fresh(is_fresh: bool) -> None:
    if not is_fresh:
        raise StaleError(_("Some of these games were changed at that very moment. Try again."))
