"""Which browsers list a session. These run inside the caller's transaction."""

from typing import Final

from sqlalchemy import Connection, func, select

from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.tables import members

MAX_MEMBERS: Final = 200


def add_member(
    database: Database,
    connection: Connection,
    session_id: str,
    browser: str,
    *,
    started: bool = False,
    last_game: str | None = None,
) -> None:
    """List a session for a browser. Once a session is full its link still works, but lists it for nobody new."""
    others = select(func.count()).where(members.c.session_id == session_id, members.c.browser != browser)
    if connection.execute(others).scalar_one() >= MAX_MEMBERS:
        return
    news: dict[str, object] = {}
    if started:
        news["started"] = True
    if last_game:
        news["last_game"] = last_game
    member = database.insert(members).values(browser=browser, session_id=session_id, **news)
    if news:
        connection.execute(member.on_conflict_do_update(index_elements=["browser", "session_id"], set_=news))
    else:
        connection.execute(member.on_conflict_do_nothing())
