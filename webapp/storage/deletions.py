"""What is known to have been deleted, so that no file brings it back unasked and every file passes the deletion on.

Deletions and restores are counted, not timed: a game or group is deleted if that has been done more often than undone.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, SelectBase, select

from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.tables import deletions, members, organisers, sessions


class Deletion(NamedTuple):
    times: int
    made_here: bool
    """Somebody deleted it on this server or phone. Otherwise a file told of it."""


def known_to(connection: Connection, holders: Collection[str] | SelectBase) -> dict[str, Deletion]:
    """By uid, the latest that any of these browsers, sessions and groups knows of."""
    query = select(deletions).where(deletions.c.holder.in_(holders))
    rows = connection.execute(query.order_by(*deletions.c["uid", "times", "made_here"]))
    return {row.uid: Deletion(row.times, row.made_here) for row in rows}


def remember(database: Database, connection: Connection, holders: Iterable[str], news: Mapping[str, Deletion]) -> None:
    rows = [{"holder": holder, "uid": uid, **one._asdict()} for holder in holders for uid, one in news.items()]
    insert = database.insert(deletions)
    upsert = insert.on_conflict_do_update(
        index_elements=["holder", "uid"],
        set_={"times": insert.excluded.times, "made_here": insert.excluded.made_here},
        where=insert.excluded.times > deletions.c.times,
    )
    if rows:
        connection.execute(upsert, rows)


def holders_for_session(connection: Connection, session_id: str) -> list[str]:
    """Who must remember the deletion of a session's game: the session, its group and the browsers that list it."""
    group_id = connection.scalar(select(sessions.c.group_id).where(sessions.c.id == session_id))
    listing = connection.scalars(select(members.c.browser).where(members.c.session_id == session_id))
    return [session_id, *listing, *([group_id] if group_id else [])]


def holders_for_group(connection: Connection, group_id: str) -> list[str]:
    return list(connection.scalars(select(organisers.c.browser).where(organisers.c.group_id == group_id)))
