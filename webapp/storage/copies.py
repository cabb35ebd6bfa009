"""A browser that has imported a session or a group, and then opens the link of the original, has it twice.

Whatever its copy has besides is merged into the original, and only the original stays listed. The reverse never
happens: the link of somebody else's copy opens that copy, but is not listed and changes nothing in the original.
"""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, select

from threesomes.rules.errors import RuleError
from threesomes.webapp.storage import access, holdings, importing
from threesomes.webapp.storage.bin import purge_group, purge_sessions
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.games import GameStore, pack
from threesomes.webapp.storage.holdings import HeldGroup, HeldSession, Named
from threesomes.webapp.storage.members import add_member
from threesomes.webapp.storage.merging import Incoming, IncomingGame, IncomingGroup, IncomingSession, Merger
from threesomes.webapp.storage.tables import members, organisers, sessions


class Rivals(NamedTuple):
    """Whether a browser has another copy of a session, and whether that was stored before or after it."""

    older: bool = False
    newer: bool = False


def of_session(connection: Connection, session_id: str, browser: str) -> Rivals:
    this = connection.execute(select(*sessions.c["uid", "stored_at"]).where(sessions.c.id == session_id)).one_or_none()
    if this is None:
        return Rivals()
    copies = select(sessions.c.stored_at).where(sessions.c.uid == this.uid, sessions.c.deleted_at.is_(None))
    times = connection.scalars(copies.where(access.reached_by(browser))).all()
    return Rivals(any(at < this.stored_at for at in times), any(at > this.stored_at for at in times))


def fold(database: Database, game_store: GameStore, browser: str) -> None:
    """Merge each of a browser's copies into its original. If that is refused, both stay listed."""
    with database.reading() as connection:
        held = holdings.of_browser(connection, browser)
    originals: dict[str, Named] = {}
    for named in sorted((*held.groups, *held.sessions), key=lambda named: named.stored_at):
        if named.is_live:
            originals.setdefault(named.uid, named)

    def is_copy(named: Named) -> bool:
        return named.is_live and named.stored_at > originals[named.uid].stored_at

    groups = {group.id: group for group in held.groups if is_copy(group)}
    folded = [
        one for one in held.sessions if one.is_live and (one.group_id in groups or (one.is_listed and is_copy(one)))
    ]
    if not groups and not folded:
        return
    incoming = Incoming(
        [
            IncomingGroup(one.uid, str(one.name), one.renames, one.merges, one.created_at, one.restores)
            for one in groups.values()
        ],
        [_incoming(session, groups.get(session.group_id or ""), game_store) for session in folded],
    )
    merger = Merger(held, lambda game_id: pack(game_store.get(game_id, from_bin=True)))

    def unlist(connection: Connection) -> None:
        for session in filter(is_copy, folded):
            if session.is_listed and session.uid not in merger.changes.refused:
                connection.execute(
                    delete(members).where(members.c.browser == browser, members.c.session_id == session.id)
                )
                add_member(database, connection, originals[session.uid].id, browser)
        for group_id in groups:
            connection.execute(
                delete(organisers).where(organisers.c.browser == browser, organisers.c.group_id == group_id)
            )
            if not connection.scalar(select(exists().where(organisers.c.group_id == group_id))):
                purge_group(connection, group_id)
        is_unlisted = sessions.c.group_id.is_(None) & ~exists().where(members.c.session_id == sessions.c.id)
        purge_sessions(connection, is_unlisted & sessions.c.id.in_([one.id for one in filter(is_copy, folded)]))

    with suppress(RuleError):
        merger.merge(incoming)
        importing.store(database, merger, unlist)


def _incoming(session: HeldSession, group: HeldGroup | None, game_store: GameStore) -> IncomingSession:
    games = [
        IncomingGame(game.uid, pack(game_store.get(game.id)), game.restores, game.choices, game.utc_offset)
        for game in session.live_games
    ]
    where = (group.uid, session.moved_at) if group else (None, 0)
    return IncomingSession(session.uid, games, session.name, session.renames, session.merges, *where)
