"""Codes that copy one browser's lists to another. Only a code's hash is stored."""

import hashlib
import time
from typing import Final

from sqlalchemy import ColumnElement, Connection, and_, delete, func, insert, select

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.groups import add_organiser
from threesomes.webapp.storage.members import add_member
from threesomes.webapp.storage.tables import members, organisers, transfers

MAX_CODES: Final = 10_000


class TransferStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def offer(self, browser: str, code: str, expires_at: float) -> None:
        """Keep a browser's code, in place of any that it had."""
        with self._database.writing() as connection:
            spent = (transfers.c.browser == browser) | (transfers.c.expires_at <= time.time())
            connection.execute(delete(transfers).where(spent))
            if connection.execute(select(func.count()).select_from(transfers)).scalar_one() >= MAX_CODES:
                raise IllegalError(_("Too many codes are in use just now. Try again in ten minutes."))
            connection.execute(insert(transfers).values(browser=browser, code_hash=_hash(code), expires_at=expires_at))

    def giver(self, code: str) -> str | None:
        """The browser that made a code which still works."""
        with self._database.reading() as connection:
            browser: str | None = connection.scalar(select(transfers.c.browser).where(_working(code)))
        return browser

    def redeem(self, connection: Connection, code: str, giver: str, taker: str) -> bool:
        """Use a code up, and list the giver's sessions and groups for the taker. False if the code no longer works."""
        if not connection.execute(delete(transfers).where(_working(code), transfers.c.browser == giver)).rowcount:
            return False
        for member in connection.execute(select(members).where(members.c.browser == giver)).all():
            session_id, started, last_game = member.session_id, member.started, member.last_game
            add_member(self._database, connection, session_id, taker, started=started, last_game=last_game)
        for group_id in connection.scalars(select(organisers.c.group_id).where(organisers.c.browser == giver)).all():
            add_organiser(self._database, connection, group_id, taker)
        return True


def _working(code: str) -> ColumnElement[bool]:
    return and_(transfers.c.code_hash == _hash(code), transfers.c.expires_at > time.time())


def _hash(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
