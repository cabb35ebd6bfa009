"""The phones that wait for a change. However many they are, a worker asks the database one question for them all.

That works alike across workers and machines, on SQLite, on PostgreSQL and through a pooler.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any, Final

from threesomes.webapp.http.waiting import Hold
from threesomes.webapp.storage import versions
from threesomes.webapp.storage.connection import Database
from threesomes.webapp.storage.failures import DATABASE_ERRORS

LOOK_SECONDS: Final = 0.25
"""How long a change that another worker made may go unseen."""
# After each look there is a rest, so that a run of writes does not become a run of looks.
_REST_SECONDS: Final = 0.05


class Waiters:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._holds: dict[asyncio.Future[bool], Hold] = {}
        self._written = asyncio.Event()
        self._is_stopping = False

    async def wait(self, hold: Hold, until: float, gone: asyncio.Future[Any]) -> bool:
        """True once the stamp has changed. False at the loop's time `until`, or if the client or the server goes."""
        if self._is_stopping:
            return False
        loop = asyncio.get_running_loop()
        changed: asyncio.Future[bool] = loop.create_future()
        self._holds[changed] = hold
        try:
            await asyncio.wait([changed, gone], timeout=until - loop.time(), return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._holds.pop(changed, None)
        return changed.done() and changed.result()

    def look_now(self) -> None:
        """This worker may have written something."""
        self._written.set()

    def let_go(self) -> None:
        """The server is stopping."""
        self._is_stopping = True
        self._wake_all(changed=False)

    def _wake_all(self, *, changed: bool) -> None:
        while self._holds:
            self._holds.popitem()[0].set_result(changed)

    async def run(self) -> None:
        """Wake those whose stamp has changed, until cancelled."""
        while True:
            await asyncio.sleep(_REST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._written.wait(), LOOK_SECONDS - _REST_SECONDS)
            self._written.clear()
            try:
                await self._look(dict(self._holds))
            except DATABASE_ERRORS:
                self._wake_all(changed=True)  # So that the app tells each phone.
            except Exception:
                logging.getLogger("uvicorn.error").exception("Cannot look for changes")

    async def _look(self, holds: dict[asyncio.Future[bool], Hold]) -> None:
        if not holds:
            return
        games = {hold.game_id for hold in holds.values() if hold.game_id}
        sessions = {hold.session_id for hold in holds.values() if not hold.game_id}
        stamps = await asyncio.to_thread(versions.stamps, self._database, games, sessions)
        for changed, hold in holds.items():
            if stamps.get(hold.game_id or hold.session_id) != hold.stamp and changed in self._holds:
                del self._holds[changed]
                changed.set_result(True)
