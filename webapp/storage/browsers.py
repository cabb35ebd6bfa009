"""What is noted about a browser: whether it keeps its cookie, and when it last exported everything."""

import time

from sqlalchemy import select

from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.tables import browsers


class BrowserStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note_script(self, browser: str) -> None:
        """It sent no cookie. Until it sends back the one that it is given, what it makes has no owner."""
        self._set(browser, keeps_cookie=False)

    def note_cookie(self, browser: str) -> None:
        with self._database.reading() as connection:
            was_script = connection.scalar(select(~browsers.c.keeps_cookie).where(browsers.c.id == browser))
        if was_script:
            self._set(browser, keeps_cookie=True)

    def note_export(self, browser: str) -> None:
        self._set(browser, exported_at=time.time())

    def exported_at(self, browser: str) -> float | None:
        with self._database.reading() as connection:
            at: float | None = connection.scalar(select(browsers.c.exported_at).where(browsers.c.id == browser))
        return at

    def _set(self, browser: str, **values: object) -> None:
        upsert = self._database.insert(browsers).values(id=browser, **values)
        with self._database.writing() as connection:
            connection.execute(upsert.on_conflict_do_update(index_elements=["id"], set_=values))
