"""Who has an art set: the browser that made it, those it was copied to, and sessions that a script imported it with.

A set lasts while anybody has it. These run inside the caller's transaction.
"""

from typing import Final

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.webapp.storage.tables import art_set_lists, art_sets, imported_art_sets

NO_BROWSER: Final = ""
"""The maker of a set that was imported, or that its maker has deleted while others have it."""

MAX_COPIED_SETS_A_BROWSER: Final = 100


def listed_by(browser: str) -> ColumnElement[bool]:
    """Picks a browser's own sets from `art_sets`."""
    copied = select(art_set_lists.c.set_id).where(art_set_lists.c.browser == browser)
    return (art_sets.c.browser == browser) | art_sets.c.id.in_(copied)


def list_art_set(connection: Connection, set_id: str, browser: str) -> bool:
    """False if the browser has it already, or it has just been deleted."""
    if not connection.scalar(select(exists().where(art_sets.c.id == set_id, ~listed_by(browser)))):
        return False
    copied = select(func.count()).where(art_set_lists.c.browser == browser)
    if connection.execute(copied).scalar_one() >= MAX_COPIED_SETS_A_BROWSER:
        raise IllegalError(
            _("A phone can take {most} art sets from others. Delete some first.", most=MAX_COPIED_SETS_A_BROWSER)
        )
    connection.execute(insert(art_set_lists).values(browser=browser, set_id=set_id))
    return True


def unlist_art_set(connection: Connection, set_id: str, browser: str) -> None:
    """Take a set off a browser's list, and delete it if nobody else has it."""
    made = update(art_sets).where(art_sets.c.id == set_id, art_sets.c.browser == browser)
    connection.execute(made.values(browser=NO_BROWSER))
    connection.execute(
        delete(art_set_lists).where(art_set_lists.c.set_id == set_id, art_set_lists.c.browser == browser)
    )
    delete_unheld_art_sets(connection)


def keep_with_session(connection: Connection, set_id: str, session_id: str) -> bool:
    """False if the session has it already."""
    kept = exists().where(imported_art_sets.c.session_id == session_id, imported_art_sets.c.set_id == set_id)
    if connection.scalar(select(kept)):
        return False
    connection.execute(insert(imported_art_sets).values(session_id=session_id, set_id=set_id))
    return True


def delete_unheld_art_sets(connection: Connection) -> None:
    listed = exists().where(art_set_lists.c.set_id == art_sets.c.id)
    imported = exists().where(imported_art_sets.c.set_id == art_sets.c.id)
    connection.execute(delete(art_sets).where(art_sets.c.browser == NO_BROWSER, ~listed, ~imported))
